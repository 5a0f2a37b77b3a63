export const XML_DECLARATION = '<?xml version="1.0" encoding="utf-8"?>\n';

// A parser would read a bare carriage return as a line feed.
const REFERENCES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\r": "&#13;" };
const NOT_LITERAL = /[&<>"]|[^\t\n -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

/** For an element's text or a double-quoted attribute. What XML 1.0 cannot hold, even as a reference, becomes U+FFFD. */
export function escapeXml(text: string): string {
  return text.replaceAll(NOT_LITERAL, (character) => REFERENCES[character] ?? "\uFFFD");
}
