import { isSafeLink } from "@hotboard/text";
import type { Link } from "./document.ts";
import { attributeOf, type Element } from "./dom.ts";

const encode = (character: string): string =>
  character === "(" ? "%28" : character === ")" ? "%29" : encodeURIComponent(character);

/** In a form that Markdown leaves alone. Undefined for an address that no post may link to, such as `tel:` or `data:`. */
export function linkOf(element: Element, address: string | undefined, base: string | undefined): Link | undefined {
  const given = address?.trim().replaceAll(/[\t\n\r]/g, "");
  if (!given) return undefined;
  const whole = /^(https?:|#)/i.test(given)
    ? given
    : (URL.parse(given, base)?.href ?? given.replace(/^\/\//, "https://"));
  const url = whole.replaceAll(/[\s\p{Cc}()<>\\|`]/gu, encode);
  const title = (attributeOf(element, "title") ?? "").trim().replaceAll(/\s+/g, " ");
  return isSafeLink(url) ? { url, title } : undefined;
}
