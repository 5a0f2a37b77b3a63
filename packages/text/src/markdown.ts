import { hash } from "node:crypto";
import { setImmediate as nextTurn } from "node:timers/promises";
import { now, ownTurn } from "@hotboard/core";
import type { MarkdownOptions } from "./addresses.ts";
import { POST_KEY } from "./html.ts";
import { isPlain, literal, type Output } from "./plain.ts";
import type { RenderThread } from "./render-thread.ts";
import type { Render } from "./render.ts";
import { recentRenderings } from "./renderings.ts";

export type { MarkdownOptions };

export type BodyFormat = "MARKDOWN" | "TEXT";

export interface Markdown extends AsyncDisposable {
  /** HTML that is safe to insert into a page. `postKey` keeps one post's footnotes apart from another's. */
  html(source: string, format?: BodyFormat, postKey?: string): Promise<string>;
  /** What a reader sees, without markup. */
  plainText(source: string, format?: BodyFormat): Promise<string>;
  /** The first 200 characters of that, on one line. */
  excerpt(source: string, format?: BodyFormat): Promise<string>;
}

/** Text that costs more than this goes to another thread. Below it, the worst takes a few milliseconds. */
const MOST_INLINE_COST = 1000;
/** On that thread, text that takes longer is shown as typed. It is many times what the costliest known text takes. */
const DEADLINE_MS = 2000;
/** Rendering yields to other requests after this long. */
const TURN_BUDGET_MS = 10;

/** Parsing time follows the marks that can open or close something, far more than the length. */
function costOf(source: string): number {
  const marks = /[\n\r!&(*+.:<>@[-`|~-]/g;
  let cost = source.length / 50;
  for (let counted = 0; counted < 5 * MOST_INLINE_COST && marks.test(source); counted++) cost++;
  return cost;
}

export function createMarkdown({ imageHosts, publicUrl }: MarkdownOptions, deadlineMs = DEADLINE_MS): Markdown {
  const options = { imageHosts, publicUrl };
  // Comments are rendered each time their page is read. A stream of short ones must not push out the costly.
  const [short, long] = [recentRenderings(4), recentRenderings(12)];
  let inline: Promise<Render> | undefined;
  let thread: Promise<RenderThread> | undefined;
  let turn: { spentMs: number; ended: Promise<unknown> } | undefined;

  async function renderHere(output: Output, source: string): Promise<string> {
    const render = await (inline ??= import("./render.ts").then(({ createRender }) => createRender(options)));
    while (turn && turn.spentMs > TURN_BUDGET_MS) await turn.ended.then(ownTurn);
    turn ??= { spentMs: 0, ended: nextTurn().then(() => (turn = undefined)) };
    const startedAt = now();
    const result = render(output, source);
    turn.spentMs += now() - startedAt;
    return result;
  }

  async function renderAnywhere(output: Output, source: string): Promise<string> {
    const cost = costOf(source);
    if (cost <= MOST_INLINE_COST) return renderHere(output, source);
    const { run } = await (thread ??= import("./render-thread.ts").then(({ startRenderThread }) =>
      startRenderThread(),
    ));
    return run({ output, source, options, deadlineMs }, cost).catch((error) => {
      if (error.code === "ERR_WORKER_OUT_OF_MEMORY") return literal[output](source);
      throw error;
    });
  }

  const rendered = (output: Output, source: string): string | Promise<string> =>
    (source.length < MOST_INLINE_COST ? short : long)(output, source, () => renderAnywhere(output, source));

  async function html(source: string, format?: BodyFormat, postKey?: string): Promise<string> {
    if (format === "TEXT") return rendered("typed", source);
    if (isPlain(source)) return literal.html(source);
    const result = await rendered("html", source);
    return source.includes("[^") ? result.replaceAll(POST_KEY, postKey ?? hash("sha256", source).slice(0, 8)) : result;
  }

  async function plainText(source: string, format?: BodyFormat): Promise<string> {
    if (format === "TEXT" || isPlain(source)) return literal.text(source);
    // Indexing reads each post once, so only what is costly is worth keeping.
    return costOf(source) > MOST_INLINE_COST ? rendered("text", source) : renderHere("text", source);
  }

  return {
    html,
    plainText,
    excerpt: async (source, format) =>
      (await plainText(source, format))
        .replaceAll(/\s+/g, " ")
        .match(/^.{0,200}/u)![0]
        .trimEnd(),
    async [Symbol.asyncDispose]() {
      await (await thread)?.close();
    },
  };
}
