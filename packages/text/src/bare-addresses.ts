import { LONGEST_ADDRESS } from "./addresses.ts";
import { NOUN_ENDING } from "./particles.ts";

export interface BareAddress {
  start: number;
  end: number;
  href: string;
}

const raw = String.raw;
const CJK = raw`[\p{sc=Hangul}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]`;
const SPACED_LETTER = raw`[[\p{L}\p{N}\-]--${CJK}]`;

// Only a host's first label may mix scripts, so that a particle never joins the last.
const HOST = raw`(?:[\p{L}\p{N}_\-]{1,63}\.(?:(?:[${SPACED_LETTER}_]{1,63}|${CJK}[\p{L}\p{N}\-]{0,62})\.){0,8})?(?:${SPACED_LETTER}{1,63}(?<!-)|(?<=\.)(?:한국|닷컴|닷넷))`;
const AUTHORITY = raw`(?:[\w.%+\-]{1,64}(?::[\w.%+\-]{1,64})?@)?(?:${HOST}|\[[\da-fA-F:]{2,39}\])(?::\d{1,5})?`;

/** A slash may also be followed by a name, and many of those read as particles: 도로, 이란, 이라크. */
const AFTER_SLASH = raw`(?=[을를는에와](?![가-힣])|에[서는도]|으로|부터|까지|처럼|라는|입니|인데|이[고며](?![가-힣]))${NOUN_ENDING}`;

/** Hangul is a part of the path, unless it is where the sentence goes on. */
const SENTENCE = [
  raw`(?<![가-힣\/=#_+\-])(?:${NOUN_ENDING}|(?:참고|참조|여기|이거|클릭)[가-힣]{0,8}|[가-힣]{1,8}(?:니다|세요))(?![\w가-힣\/=&%+\-]|\.[a-z])`,
  raw`(?<=\/)${AFTER_SLASH}(?![\w\/=&%+\-\(]|\.[a-z])`,
  raw`(?<=[\w\/][.,!])`,
].join("|");
const CHARACTER = raw`[\w\-.,;:!?'\/#$%&+=@\|]|\*(?!\*)|~(?!~)|\^(?![\^_\-.])|[[\p{L}\p{N}\p{M}·–]--[\p{ASCII}가-힣ㄱ-ㅣ]]`;
const INSIDE = raw`[^\s<>"\x60\\\(\)\[\]\{\}]{0,200}`;
const PIECE = raw`${CHARACTER}|\\_|(?!${SENTENCE})[가-힣]+|\(${INSIDE}\)|\[${INSIDE}\]|\{${INSIDE}\}`;

/** What follows `://` or starts with `www.`. Nothing in it looks far ahead, so a text is read in linear time. */
const WEB = new RegExp(
  raw`(${AUTHORITY})(?:\/(?=[이가은의로도](?![\w가-힣\/]))|[\/?#](?:(?!,https?:)(?:${PIECE}))*)?`,
  "vy",
);
const MAIL_DOMAIN = /(?:[a-z\d][a-z\d-]{0,62}\.){1,8}[a-z]{2,24}(?![a-z\d@])/iy;
/** Not the end of a longer name, nor of one that is partly masked. */
const MAILBOX = /(?<=(?<![a-z\d][.+%_*-]{0,8}|\\_)((?:mailto:)?[a-z\d][\w.+%-]{0,63}))/iy;
const SIGN = /(?<![a-z\d])(?:https?|ftp):\/\/|(?<![a-z\d.@/-])(?=www\.[^\s.]{1,63}\.)w|@/gi;

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

function mailAt(text: string, at: number): BareAddress | undefined {
  const domain = matchAt(MAIL_DOMAIN, text, at + 1)?.[0];
  const mailbox = domain && matchAt(MAILBOX, text, at)?.[1];
  if (!mailbox) return undefined;
  const href = `${mailbox.includes(":") ? "" : "mailto:"}${mailbox}@${domain}`;
  return { start: at - mailbox.length, end: at + 1 + domain.length, href };
}

/** Its `href` is empty if no browser would follow it. */
function webAt(text: string, start: number, scheme: string): BareAddress | undefined {
  const match = matchAt(WEB, text, start + scheme.length);
  if (!match || (!scheme && !match[1]!.includes(".", 4))) return undefined;
  let end = match.index + match[0].length;
  // An id may end in an underscore, so one is left out only where it may close an emphasis.
  const punctuation = text[start - 1] === "_" ? ".,;:!?'*~^|\\_" : ".,;:!?'*~^|";
  while (punctuation.includes(text[end - 1]!)) end--;
  const address = (scheme ? "" : "http://") + text.slice(start, end).replaceAll("\\_", "_");
  if (address.length > LONGEST_ADDRESS) return { start, end, href: "" };
  return { start, end, href: /[^!-z~]|[[\]^]/.test(address) ? (URL.parse(address)?.href ?? "") : address };
}

/** The web and e-mail addresses in running text, in order. Every `href` is http, https, ftp or mailto. */
export function bareAddresses(text: string): BareAddress[] {
  const found: BareAddress[] = [];
  let from = 0;
  for (let sign; (sign = matchAt(SIGN, text, from));) {
    const { 0: mark, index } = sign;
    const address = mark === "@" ? mailAt(text, index) : webAt(text, index, mark.length > 1 ? mark : "");
    if (address?.href && address.start >= (found.at(-1)?.end ?? 0)) found.push(address);
    from = address?.end ?? index + 1;
  }
  return found;
}
