/** Stars also mask names and multiply, tildes draw a word out, and all three marks make faces. */
import type { Token } from "markdown-it";
import { PARTICLE } from "../particles.ts";

/** A run of one of `*`, `_` and `~`. */
export interface Run {
  token: Token;
  mark: string;
  src: string;
  start: number;
  end: number;
}

const WORD = /[\p{L}\p{N}]/u;
/** Chinese and Japanese put no space between words. */
const SPACED_WORD = /[[\p{L}\p{N}]--[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]]/v;
const OPENING = /[\p{Ps}\p{Pi}"'`*_~\\]/u;
const STARTS_WITH_PARTICLE = new RegExp(`^${PARTICLE}`);

const before = ({ src, start }: Run): string => src[start - 1] ?? " ";
const after = ({ src, end }: Run): string => src[end] ?? " ";
const ahead = ({ src, end }: Run): string => src.slice(end, end + 12);
const followsOneSyllable = ({ src, start }: Run): boolean =>
  /(?:^|[^\p{L}\p{N}])[가-힣]$/u.test(src.slice(Math.max(0, start - 2), start));

export function canOpen(run: Run): boolean {
  const [left, right, length] = [before(run), after(run), run.end - run.start];
  if (/[\s,;)\]}^’”]/.test(right) || (left === right && !WORD.test(left))) return false;
  if (right === "." && !(length > 1 ? /^\.[.a-z]/i : /^\.\./).test(ahead(run))) return false;
  if (/\s/.test(left) || OPENING.test(left)) return true;
  if (!WORD.test(right) && !OPENING.test(right)) return false;
  if (run.mark === "~") return /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}:/-]/u.test(left);
  if (!SPACED_WORD.test(left)) return left !== "^" && (length > 1 || !/[)<>]/.test(left));
  if (run.mark === "_" || /\d/.test(left)) return false;
  return length > 1 ? !followsOneSyllable(run) : /^[a-z]{2}$/i.test(left + right);
}

export function canClose(run: Run): boolean {
  const [left, right] = [before(run), after(run)];
  if (/[\s^(‘“㈜]/.test(left) || right === "^" || /^(?:--|'')$/.test(left + right)) return false;
  if (run.mark === "*" && /\d\d/.test(left + right)) return false;
  // `__init__.py` and `__str__()` are names.
  if (run.src.startsWith("__", run.start) && /^(?:\.[a-z]|\(\))/.test(ahead(run))) return false;
  return run.mark !== "_" || !WORD.test(right);
}

/** Whether a run that is not markup shows that the writer has another use for its mark. A bullet does not. */
export const isStray = (run: Run): boolean => run.end - run.start > 1 || WORD.test(before(run) + after(run));

/** Between single marks, these make a face or an ornament: `*-_-*`, `*ㅂ*`, `*0*`, `*T_T*`. */
const FACE =
  /^(?:[^\p{L}\p{N}`\]]|[ㄱ-ㅣωдﾟ])*$|^´|^[^\p{L}\p{N}]{0,2}[0o][^\p{L}\p{N}]{0,2}$|^[a-z\d]_[a-z\d]$|^\(:3/iu;

/** The bracket of an item's number, as in `1) 항목`, needs no partner. */
function isBalanced(content: string): boolean {
  const text = content.replace(/^(?:\d\d?|[a-z가나다라마])\) (?!.*\()/i, "");
  return ["()", "‘’", "“”"].every(([open, close]) => text.includes(open!) === text.includes(close!));
}

/** The commonest surnames, and (주) or (재), which stand before a company's name. */
const BEFORE_A_NAME = /(?:[\s(][김이박최]|\([주재사]\))$/;

/** Less telling, since most of these are words too. */
const SURNAME = /(?:^|[^가-힣])[김이박최정강조윤장임한오서신권황안송류유전홍고문양손배백허남심노하]$/;

/** Tells `**굵게**는` from masked words, as in `**시**구` and `**동에 사는 김**은`. */
function isMeantInKorean(content: string, opener: Run, closer: Run, strays: number): boolean {
  const isWholeLine = /^\n*$/.test((opener.src[opener.start - 1] ?? "") + (closer.src[closer.end] ?? ""));
  if (isWholeLine && (strays === 0 || !followsOneSyllable(closer))) return true;

  const isPhrase = /\s/.test(content);
  const endsInWord = SPACED_WORD.test(after(closer)) && !STARTS_WITH_PARTICLE.test(ahead(closer));
  const stopsMidSentence =
    content.length > 50 && /[가-힣][.?!]\s/.test(content) && /[^다요죠까\p{P}\p{S}]$/u.test(content.slice(-1));
  if (endsInWord && (strays > 0 || closer.end - closer.start === 1 || followsOneSyllable(closer))) return false;
  if (endsInWord && /(?:[,/·]|\s['"])$/.test(content.slice(-2))) return false;
  if (stopsMidSentence || !isBalanced(content) || BEFORE_A_NAME.test(content.slice(-3))) return false;
  if (/^(?:[을를는의에]|에서|에게|으로)는?\s/.test(content)) return false;
  if (strays === 0) return true;
  if (strays > 2 && (isPhrase || content.length < 2)) return false;
  return content.length <= 30 && !/[*~]/.test(content) && !SURNAME.test(content);
}

/** `strays` counts the runs of the same mark in the post that are not markup. The more, the plainer a pair must be. */
export function isMeant(opener: Run, closer: Run, strays: number): boolean {
  const content = opener.src.slice(opener.end, closer.start);
  const isSingle = opener.end - opener.start === 1 || closer.end - closer.start === 1;
  if (isSingle ? FACE.test(content) : /^[-/:.~_]$/.test(content)) return false;

  const [startsInWord, endsInWord] = [SPACED_WORD.test(before(opener)), SPACED_WORD.test(after(closer))];
  if (startsInWord && strays > 0) return false;
  if (/[가-힣]/.test(content)) {
    return !(startsInWord && /[\s,.]/.test(content)) && isMeantInKorean(content, opener, closer, strays);
  }
  // Two masked words, as in `f**k this s**t`.
  if (/[a-z]/i.test(before(opener)) && /^[a-z]*[,.!?]?\s/i.test(content)) return false;
  if (endsInWord && isSingle && (startsInWord || /\s/.test(content))) return STARTS_WITH_PARTICLE.test(ahead(closer));
  return strays === 0 || WORD.test(content);
}
