import { hash } from "node:crypto";
import { setImmediate as nextTurn } from "node:timers/promises";
import { now } from "@hotboard/core";
import { LRUCache } from "lru-cache";
import type { MarkdownOptions } from "./addresses.ts";
import { type Format, isPlain, literal } from "./plain.ts";
import type { RenderThread } from "./render-thread.ts";
import type { Render } from "./render.ts";

export type { MarkdownOptions };

export interface Markdown extends AsyncDisposable {
  /** Sanitised HTML, safe to insert into a page. */
  html(source: string): Promise<string>;
  /** What a reader sees, without markup. */
  plainText(source: string): Promise<string>;
  /** The first 200 characters of that, on one line. */
  excerpt(source: string): Promise<string>;
}

/** Text that costs more than this goes to another thread. Below it, the worst takes a few milliseconds. */
const MOST_INLINE_COST = 400;
/** On that thread, text that takes longer is shown as typed. It is many times what the longest ordinary post takes. */
const DEADLINE_MS = 2000;
/** Rendering yields to other requests after this long. */
const TURN_BUDGET_MS = 10;

/** Parsing time follows the marks that can open or close something, far more than the length. */
const costOf = (source: string): number => source.length / 50 + (source.match(/[\n\r!-*+/:<>@[-`|~-]/g)?.length ?? 0);

export function createMarkdown({ imageHosts, publicUrl }: MarkdownOptions, deadlineMs = DEADLINE_MS): Markdown {
  const options = { imageHosts, publicUrl };
  // Comments are rendered each time their page is read. This also lets a crowd share one costly rendering.
  const recent = new LRUCache<string, { html: Promise<string> }>({ maxSize: 8 * 2 ** 20 });
  let inline: Promise<Render> | undefined;
  let thread: Promise<RenderThread> | undefined;
  let turn: { spentMs: number; ended: Promise<unknown> } | undefined;

  async function renderHere(format: Format, source: string): Promise<string> {
    const render = await (inline ??= import("./render.ts").then(({ createRender }) => createRender(options)));
    while (turn && turn.spentMs > TURN_BUDGET_MS) await turn.ended;
    turn ??= { spentMs: 0, ended: nextTurn().then(() => (turn = undefined)) };
    const startedAt = now();
    const result = render(format, source);
    turn.spentMs += now() - startedAt;
    return result;
  }

  async function parse(format: Format, source: string): Promise<string> {
    const cost = costOf(source);
    if (cost <= MOST_INLINE_COST) return renderHere(format, source);
    const { run } = await (thread ??= import("./render-thread.ts").then(({ startRenderThread }) =>
      startRenderThread(),
    ));
    return run({ format, source, options, deadlineMs }, cost).catch((error) => {
      if (error.code === "ERR_WORKER_OUT_OF_MEMORY") return literal[format](source);
      throw error;
    });
  }

  async function html(source: string): Promise<string> {
    if (isPlain(source)) return literal.html(source);
    const key = hash("sha256", source, "base64");
    const known = recent.get(key);
    if (known) return known.html;
    const rendering = parse("html", source);
    const keep = (length: number): unknown => recent.set(key, { html: rendering }, { size: 300 + 2 * length });
    keep(0);
    rendering.then(
      ({ length }) => keep(length),
      () => recent.delete(key),
    );
    return rendering;
  }

  const plainText = async (source: string): Promise<string> =>
    isPlain(source) ? literal.text(source) : parse("text", source);

  return {
    html,
    plainText,
    excerpt: async (source) =>
      (await plainText(source))
        .replaceAll(/\s+/g, " ")
        .match(/^.{0,200}/u)![0]
        .trimEnd(),
    async [Symbol.asyncDispose]() {
      await (await thread)?.close();
    },
  };
}
