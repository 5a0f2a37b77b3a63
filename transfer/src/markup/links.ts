/** Finds the links in Markdown by their place in the text, which a parser does not keep. */
import { bareAddresses } from "@hotboard/text";

const DESTINATION = String.raw`<[^<>\n]+>|(?:\\.|[^\s()\\]|\([^\s()]*\))+`;

/** What is matched and not captured is passed over: code, and escaped characters. */
const TOKEN = new RegExp(
  [
    String.raw`^[ >]*(?<fence>\x60{3,}|~{3,})[^\x60\n]*$[^]*?(?:^[ >]*\k<fence>|$(?![^]))`,
    String.raw`(?<!\x60)(?<ticks>\x60+)(?!\x60)[^\n]{0,2000}?\k<ticks>`,
    String.raw`\\.`,
    String.raw`(?<opening>\[(?:\\.|[^[\]\\]|\[[^[\]]*\]){0,1000}\]\(|^ {0,3}\[[^\]\n]{1,200}\]: *)(?<target>${DESTINATION})`,
    String.raw`<(?<enclosed>https?://[^\s<>]+)>`,
    String.raw`(?<!^(?: {4}|\t).{0,300})(?<bare>https?://[^\s<>()[\]]*[^\s<>()[\].,;:!?'"*_])`,
  ].join("|"),
  "gm",
);

type Groups = Partial<Record<"opening" | "target" | "enclosed" | "bare", string>>;

/** A particle or an emphasis may follow an address with no space between. */
const linkedPart = (bare: string): string => bare.slice(0, bareAddresses(bare)[0]?.end ?? 0);

function urlOf({ target, enclosed, bare }: Groups): string | undefined {
  const url = (target?.replace(/^<(.*)>$/, "$1") ?? enclosed ?? (bare && linkedPart(bare)))?.replaceAll(
    /\\([^\w\s]|_)/g,
    "$1",
  );
  return url && /^(https?:\/)?\//i.test(url) && url.length <= 2000 ? url : undefined;
}

/** The distinct addresses, whole or from a site's root, that a text links to. */
export function linksIn(markdown: string): Iterable<string> {
  if (!markdown.includes("/") || !/:\/\/|\][(:]/.test(markdown)) return [];
  return new Set(markdown.matchAll(TOKEN).flatMap(({ groups }) => [urlOf(groups!) ?? []].flat()));
}

/** A bare address stays as the text of its link. */
export function replaceLinks(markdown: string, replacements: Map<string, string>): string {
  return markdown.replace(TOKEN, (whole, ...rest) => {
    const groups: Groups = rest.at(-1);
    const replacement = replacements.get(urlOf(groups) ?? "");
    if (!replacement) return whole;
    if (groups.opening) return groups.opening + replacement;
    const address = groups.enclosed ?? linkedPart(groups.bare!);
    // In a link's text, marks are read again; and after a `!`, a link would be an image.
    const label = address.replaceAll(/[*~]|(?<![\w\\])_/g, "\\$&");
    const gap = markdown[rest.at(-3) - 1] === "!" ? " " : "";
    return `${gap}[${label}](${replacement})${groups.bare?.slice(address.length) ?? ""}`;
  });
}
