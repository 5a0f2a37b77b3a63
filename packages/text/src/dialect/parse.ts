/** Hotboard's Markdown: markup only where the writer plainly meant it. docs/writing.md gives the rules. */
import MarkdownIt, { type Token } from "markdown-it";
import { isSafeLink } from "../addresses.ts";
import { blocks } from "./blocks.ts";
import { codeBlocks } from "./code-blocks.ts";
import { type Definitions, definitions } from "./definitions.ts";
import { emphasis } from "./emphasis.ts";
import { inline } from "./inline.ts";
import { lists } from "./lists.ts";
import { tables } from "./tables.ts";

/** It has a scheme, starts like a path, or names a file or a host. The `속보` of `[단독](속보)` does not. */
const ADDRESS = /^(?:[a-z]+:|[/#?]|\.\.?\/|[\w/-]+(?:\.[\w-]+)*\.[a-z]{2,5}(?:[/?#]|$)|[a-z][\w-]+\/[a-z])/i;

/** Remarks that have the shape of an address: `(?)`, `(feat.IU)`, `(PC/Mac)`. */
const REMARK = /^(?:\?\W*|(?:[Ff]e?a?t|[Vv]er|vs|by)\.\w+|\w*[A-Z]\w*(?:\/\w+)+)$/;

export type Parse = (source: string) => Token[];

export function createParse(): Parse {
  const parser = new MarkdownIt({ maxNesting: 30 }).disable(["html_block", "html_inline", "linkify", "text_join"]);
  for (const plugin of [blocks, codeBlocks, lists, tables, definitions, inline, emphasis]) parser.use(plugin);
  const normalize = parser.normalizeLink.bind(parser);
  parser.normalizeLink = (address) => normalize(address.replace(/^www\./i, "http://$&"));
  parser.normalizeLinkText = (address) => address;
  parser.validateLink = (address) => ADDRESS.test(address) && !REMARK.test(address) && isSafeLink(address);

  function parse(source: string, allowed?: Set<string>): Token[] {
    const found: Definitions = { allowed, defined: new Set(), used: new Set(), footnotes: new Map() };
    const tokens = parser.parse(source, { definitions: found });
    // Only a whole reading tells which definitions are used. The others are then read as text.
    return allowed || found.used.size === found.defined.size ? tokens : parse(source, found.used);
  }
  return (source) => parse(source);
}
