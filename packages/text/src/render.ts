import type { MarkdownOptions } from "./addresses.ts";
import { createParse } from "./dialect/parse.ts";
import { OutOfProportion } from "./dialect/rules.ts";
import { literal, type Output } from "./plain.ts";
import { toHtml } from "./to-html.ts";
import { toText } from "./to-text.ts";
import { typedHtml } from "./typed.ts";

/** One long address that is referred to many times can make a text hundreds of times longer. */
const longestHtml = (source: string): number => Math.min(4000 + 20 * source.length, 2_000_000);

export type Render = (output: Output, source: string) => string;

export function createRender(options: MarkdownOptions): Render {
  const parse = createParse();
  return (output, source) => {
    try {
      if (output === "text") return toText(parse(source)).trim();
      const html = output === "typed" ? typedHtml(source) : toHtml(parse(source), options);
      if (html.length <= longestHtml(source)) return html;
    } catch (error) {
      if (!(error instanceof OutOfProportion)) throw error;
    }
    return literal[output](source);
  };
}
