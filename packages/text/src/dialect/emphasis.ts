import type { MarkdownIt, StateCore, Token } from "markdown-it";
import { canClose, canOpen, isMeant, isStray, type Run } from "./delimiters.ts";
import type { InlineRule } from "./rules.ts";

interface Delimiter extends Run {
  /** How many of its marks have no partner. */
  unpaired: number;
}

interface Pair {
  opener: Delimiter;
  closer: Delimiter;
  length: number;
}

/** Bounds both the search for a partner and the nesting of the HTML. */
const MOST_OPENERS = 8;

const delimiter: InlineRule = (state, silent) => {
  const { src, pos: start, posMax } = state;
  const mark = src[start]!;
  if (silent || (mark !== "*" && mark !== "_" && mark !== "~")) return false;
  let end = start + 1;
  while (end < posMax && src[end] === mark) end++;
  state.pos = end;
  if (mark === "~" && end - start === 1) state.pending += mark;
  else {
    const token = state.push("delimiter", "", 0);
    token.content = src.slice(start, end);
    token.meta = { run: { token, mark, src, start, end, unpaired: end - start } };
  }
  return true;
};

/** Runs pair with their like. A longer run may serve several, as in `***a** b*`. */
const fits = (opener: Delimiter, closer: Delimiter): boolean =>
  opener.mark === closer.mark && (opener.unpaired === closer.unpaired || opener.unpaired === 3 || closer.unpaired >= 3);

function pairUp(tokens: Token[], pairs: Pair[], runs: Delimiter[]): void {
  let openers: Delimiter[] = [];
  const outsideLinks: Delimiter[][] = [];
  for (const { type, meta, children } of tokens) {
    if (type === "link_open") outsideLinks.push(openers.splice(0));
    else if (type === "link_close") openers = outsideLinks.pop()!;
    else if (children) pairUp(children, pairs, runs);
    if (type !== "delimiter") continue;

    const run = meta!.run as Delimiter;
    runs.push(run);
    if (run.unpaired > (run.mark === "~" ? 2 : 4)) continue;
    while (run.unpaired > 0 && openers.length > 0 && canClose(run)) {
      const index = openers.findLastIndex((opener) => fits(opener, run));
      if (index < 0) break;
      const opener = openers[index]!;
      const length = Math.min(opener.unpaired, run.unpaired);
      pairs.push({ opener, closer: run, length });
      opener.unpaired -= length;
      run.unpaired -= length;
      openers.length = opener.unpaired > 0 ? index + 1 : index;
    }
    if (run.unpaired > 0 && run.unpaired <= 3 && canOpen(run) && openers.push(run) > MOST_OPENERS) openers.shift();
  }
}

/** A run is markup as a whole or not at all, so a pair that is refused takes with it those that share its runs. */
function keep(pairs: Pair[], isKept: (pair: Pair) => boolean): Pair[] {
  const refuse = (pair: Pair): boolean => {
    pair.opener.unpaired += pair.length;
    pair.closer.unpaired += pair.length;
    return false;
  };
  const isWhole = ({ opener, closer }: Pair): boolean => opener.unpaired + closer.unpaired === 0;
  return pairs.filter((pair) => isKept(pair) || refuse(pair)).filter((pair) => isWhole(pair) || refuse(pair));
}

/** A delimiter's token ends up with the marks that stay text as its content, and with the tags that it stands for. */
function emphasise({ tokens }: StateCore): void {
  const pairs: Pair[] = [];
  const runs: Delimiter[] = [];
  for (const { children } of tokens) if (children) pairUp(children, pairs, runs);
  if (pairs.length === 0) return;

  const plausible = keep(pairs, ({ opener, closer }) => isMeant(opener, closer, 0));
  // A lone star, as before a remark, casts no doubt on a pair of doubles.
  const strays = Map.groupBy(
    runs.filter((run) => run.unpaired > 0 && isStray(run)),
    ({ mark, start, end }) => (end - start > 1 ? mark + mark : mark),
  );
  const count = (marks: string): number => strays.get(marks)?.length ?? 0;
  const meant = keep(plausible, ({ opener, closer, length }) => {
    const doubts = count(opener.mark + opener.mark) + (length === 1 ? count(opener.mark) : 0);
    return doubts === 0 || isMeant(opener, closer, doubts);
  });

  for (const { opener, closer, length } of meant) {
    const tags = opener.mark === "~" ? ["s"] : [["em"], ["strong"], ["strong", "em"]][length - 1]!;
    for (const tag of tags) {
      // Inner pairs come first. One run may close a pair and open the next, so `info` goes before `markup`.
      opener.token.markup = `<${tag}>${opener.token.markup}`;
      closer.token.info += `</${tag}>`;
    }
    for (const { token } of [opener, closer]) token.content = token.content.slice(length);
  }
}

export function emphasis(parser: MarkdownIt): void {
  parser.inline.ruler.at("emphasis", delimiter);
  parser.inline.ruler.disable("strikethrough");
  parser.inline.ruler2.enableOnly([]);
  parser.core.ruler.after("inline", "emphasis", emphasise);
}
