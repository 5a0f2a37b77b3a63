const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
const entityOf = (character: string): string => ENTITIES[character]!;

export const escapeText = (text: string): string => text.replaceAll(/[&<>]/g, entityOf);

export const escapeAttribute = (value: string): string => value.replaceAll(/[&<>"]/g, entityOf);

/** The caller has checked the address. */
export function openLink(href: string, title?: string): string {
  const titled = title ? ` title="${escapeAttribute(title)}"` : "";
  return `<a href="${escapeAttribute(href)}"${titled} rel="nofollow ugc noopener">`;
}

/** Stands in a footnote's id for the post that it belongs to. No text that is rendered holds a NUL. */
export const POST_KEY = "\0";
