import { Parser } from "htmlparser2";

/** For a title or a name that a source keeps as HTML. */
export function htmlToText(html: string): string {
  let text = "";
  new Parser({ ontext: (part) => void (text += part) }).end(html);
  return text;
}

/** What `&name;` stands for, if HTML knows the name. */
export function characterOf(reference: string): string | undefined {
  const text = htmlToText(reference);
  return text.length > 1 && text.endsWith(";") ? undefined : text;
}

/** For text whose special characters were escaped, and in which neither a `<` nor a bare `&` starts anything. */
export const unescapeHtml = (text: string): string =>
  text.replaceAll(/&#?\w{1,32};/g, (reference) => characterOf(reference) ?? reference);
