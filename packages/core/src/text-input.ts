import { compose } from "./compose.ts";
import { badInput, limitExceeded } from "./errors.ts";
import type { Range } from "./limits.ts";

// U+2800 is an empty Braille cell; Hangul fillers are among the default-ignorable code points.
const VISIBLE = /[^\p{White_Space}\p{Default_Ignorable_Code_Point}\p{Cc}\u2800]/u;

export function countCodePoints(text: string): number {
  let count = text.length;
  for (let i = 0; i < text.length; i++) if ((text.charCodeAt(i) & 0xfc00) === 0xdc00) count--;
  return count;
}

export function isBlank(text: string): boolean {
  return !VISIBLE.test(text);
}

/** PostgreSQL cannot hold a NUL, and UTF-8 cannot hold half of a surrogate pair. */
export function requireStorable(field: string, text: string): void {
  if (text.includes("\0"))
    throw badInput(field, `"${field}" contains a NUL character (U+0000).`, { reason: "INVALID_CHARACTER" });
  if (!text.isWellFormed())
    throw badInput(field, `"${field}" contains a lone surrogate, which is not Unicode text.`, {
      reason: "INVALID_CHARACTER",
    });
}

/** Returns the text unchanged. Text that has a minimum must also show something. */
export function requireText(field: string, text: string, { min, max }: Range): string {
  requireStorable(field, text);
  // A code point is one or two UTF-16 units, so most text needs no counting.
  if (text.length <= max && text.length >= 2 * min && (min === 0 || !isBlank(text))) return text;
  const length = countCodePoints(text);
  const rule = `"${field}" accepts ${min} to ${max} characters; received ${length}.`;
  if (length > max) throw limitExceeded(field, rule, { reason: "TOO_LONG", min, max });
  if (min > 0 && isBlank(text)) throw badInput(field, `"${field}" is blank.`, { reason: "BLANK" });
  if (length < min) throw badInput(field, rule, { reason: "TOO_SHORT", min, max });
  return text;
}

/** Like `requireText`, for one line: returns it trimmed and composed (NFC). */
export function requireLine(field: string, text: string, range: Range): string {
  const line = requireText(field, compose(text.trim()), range);
  if (/[\n\r\u2028\u2029]/.test(line))
    throw badInput(field, `"${field}" must be one line.`, { reason: "NOT_ONE_LINE" });
  return line;
}
