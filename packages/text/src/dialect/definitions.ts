/** `[label]: address` and `[^label]: note`. Such a line leaves its place only if the post refers to it. */
import type { Env, MarkdownIt, StateBlock, StateCore, Token } from "markdown-it";
import { type BlockRule, type InlineRule, lineOf, stockBlockRule } from "./rules.ts";

export interface Definitions {
  /** Unless it is missing, only these labels may be defined. A footnote's starts with `^`. */
  allowed?: Set<string>;
  defined: Set<string>;
  used: Set<string>;
  /** By label, in the order of their first mention. */
  footnotes: Map<string, number>;
}

export const definitionsOf = (env: Env): Definitions => env.definitions as Definitions;

const reference = stockBlockRule("reference");
const NOTE_MARK = /\[(\^[^\s[\]^]{1,50})\]/y;

function newLabel(state: StateBlock, line: number): { label: string; length: number } | undefined {
  if (state.src[state.bMarks[line]! + state.tShift[line]!] !== "[") return undefined;
  const match = /^\[([^[\]]{1,999})\]:[ \t]*(?=\S)/.exec(lineOf(state, line));
  if (!match || state.sCount[line]! - state.blkIndent >= 4) return undefined;
  const label = state.md.utils.normalizeReference(match[1]!);
  const { allowed, defined } = definitionsOf(state.env);
  return defined.has(label) || allowed?.has(label) === false ? undefined : { label, length: match[0].length };
}

const definition: BlockRule = (state, line, endLine, silent) => {
  const { label, length = 0 } = newLabel(state, line) ?? {};
  if (!label) return false;
  const isNote = label.startsWith("^");
  if (isNote ? state.level > 0 && !silent : !defineLink(state, line, silent)) return false;
  if (silent) return true;
  definitionsOf(state.env).defined.add(label);
  if (isNote) defineNote(state, line, endLine, label, length);
  return true;
};

/** The stock rule would look for a title's end through every line below. */
function defineLink(state: StateBlock, line: number, silent: boolean): boolean {
  const { lineMax } = state;
  state.lineMax = line + 1;
  const isDefined = reference(state, line, line + 1, silent);
  state.lineMax = lineMax;
  return isDefined;
}

/** Like a list item, a note takes in the indented blocks below it. */
function defineNote(state: StateBlock, line: number, endLine: number, label: string, markLength: number): void {
  const [bMark, tShift, sCount] = [state.bMarks[line]!, state.tShift[line]!, state.sCount[line]!];
  state.push("note_open", "li", 1).info = label;
  state.bMarks[line] = bMark + tShift + markLength;
  state.tShift[line] = 0;
  state.sCount[line] = state.blkIndent = 2;
  state.md.block.tokenize(state, line, endLine);
  [state.bMarks[line], state.tShift[line], state.sCount[line], state.blkIndent] = [bMark, tShift, sCount, 0];
  state.push("note_close", "li", -1);
}

const noteMark: InlineRule = (state, silent) => {
  if (silent || state.linkLevel > 0 || !state.src.startsWith("[^", state.pos)) return false;
  NOTE_MARK.lastIndex = state.pos;
  const match = NOTE_MARK.exec(state.src);
  const label = match && state.md.utils.normalizeReference(match[1]!);
  const { defined, used, footnotes } = definitionsOf(state.env);
  if (!label || !defined.has(label) || state.posMax < state.src.length) return false;
  const isFirst = !footnotes.has(label);
  if (isFirst) footnotes.set(label, footnotes.size + 1);
  used.add(label);
  state.push("note_mark", "", 0).meta = { number: footnotes.get(label), isFirst };
  state.pos += match[0].length;
  return true;
};

function moveNotesToEnd(state: StateCore): void {
  const { footnotes } = definitionsOf(state.env);
  if (footnotes.size === 0) return;
  const body: Token[] = [];
  const notes: Token[][] = [];
  let target = body;
  let number = 0;
  for (const token of state.tokens) {
    if (token.type === "note_open") target = notes[(number = footnotes.get(token.info) ?? 0)] = [];
    if (token.type === "note_open" || token.type === "note_close") token.meta = { number };
    target.push(token);
    if (token.type === "note_close") target = body;
  }
  const [open, close] = [new state.Token("notes_open", "", 1), new state.Token("notes_close", "", -1)];
  state.tokens = body.concat(open, notes.slice(1).flat(), close);
}

export function definitions(parser: MarkdownIt): void {
  parser.block.ruler.at("reference", definition, { alt: ["paragraph"] });
  parser.inline.ruler.before("link", "note_mark", noteMark);
  parser.core.ruler.push("notes", moveNotesToEnd);
}
