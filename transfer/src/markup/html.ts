import { limitExceeded, requireStorable } from "@hotboard/core";
import { Parser } from "htmlparser2";
import TurndownService from "turndown";
import { addCodeRules } from "./code.ts";
import { addTableRules } from "./tables.ts";

/** The part of the DOM that the rules use. */
export interface HtmlNode {
  nodeName: string;
  textContent: string;
  parentNode: HtmlNode | null;
  childNodes: ArrayLike<HtmlNode>;
  previousSibling: HtmlNode | null;
  nextSibling: HtmlNode | null;
  getAttribute(name: string): string | null;
  querySelector(selector: string): HtmlNode | null | undefined;
  querySelectorAll(selector: string): ArrayLike<HtmlNode>;
}

export type AddRule = (tags: string[], replacement: (content: string, node: HtmlNode) => string) => void;

/** Far more than the longest body needs, and little enough to convert quickly. */
const MAX_HTML_LENGTH = 2_000_000;
const MAX_ELEMENTS = 20_000;
const MAX_DEPTH = 500;

const turndown = new TurndownService({ headingStyle: "atx", bulletListMarker: "-" });
const addRule: AddRule = (tags, replacement) =>
  void turndown.addRule(tags.join(), { filter: tags as never, replacement: replacement as never });

/** The address that the post being converted had, if known. */
let base: string | undefined;

const escapeMarkup = turndown.escape.bind(turndown);
/** Addresses in running text stay as they are, so that they still become links. */
export const escapeText = (text: string): string =>
  text
    .split(/(https?:\/\/[^\s<>[\]*`]+)/)
    .map((part, i) =>
      i % 2 ? part : escapeMarkup(part).replaceAll(/<(?=[a-z/!?])|&(?=#?\w+;)|~(?=~)|(?<=^\d+)\)(?= )/gi, "\\$&"),
    )
    .join("");
turndown.escape = escapeText;

const withScheme = (url: string): string => url.replace(/^\/\//, "https://");

function destination(url: string): string {
  const whole = (url.startsWith("#") ? null : URL.parse(url, base)?.href) ?? withScheme(url);
  return (/^https?:/i.test(url) ? url : whole)
    .trim()
    .replaceAll(/[\s()<>\\|]/g, (character) =>
      character === "(" ? "%28" : character === ")" ? "%29" : encodeURIComponent(character),
    );
}

const oneLine = (text: string): string => text.trim().replaceAll(/\s*\n\s*/g, " ");

function titleOf(node: HtmlNode): string {
  const title = oneLine(node.getAttribute("title") ?? "");
  return title && ` "${title.replaceAll(/["\\]/g, "\\$&")}"`;
}

/** Starts each link until the text around it is known: after a `!`, a link would be an image. No body holds it. */
const LINK_START = "\0";

function linkOrImage(node: HtmlNode, text = escapeText(node.textContent)): string {
  if (node.nodeName === "A")
    return `${LINK_START}[${oneLine(text)}](${destination(node.getAttribute("href")!)}${titleOf(node)})`;
  const source = node.getAttribute("data-src") || node.getAttribute("src");
  return source
    ? `![${escapeText(oneLine(node.getAttribute("alt") ?? ""))}](${destination(source)}${titleOf(node)})`
    : "";
}

/** Markdown has neither position, and 10<sup>6</sup> must not become 106. */
const shifted = (digits: string, otherwise: (text: string) => string) => (content: string, node: HtmlNode) => {
  const text = node.textContent.trim().replace("−", "-");
  if (node.querySelector("a, img")) return content;
  return /^[\d+-]+$/.test(text)
    ? text.replaceAll(/./g, (one) => digits["0123456789+-".indexOf(one)]!)
    : otherwise(content);
};

/** Markdown does not see a mark between punctuation and a letter, as in `**"말"**은`, and would show it as text. */
const marked = (mark: string) => (content: string, node: HtmlNode) => {
  const word = /[\p{L}\p{N}]/u;
  const neighbour = (side: string, sibling: HtmlNode | null, at: 0 | -1): boolean =>
    !word.test(side) &&
    !/\s/.test(node.textContent.at(at === 0 ? -1 : 0) ?? "") &&
    word.test(sibling?.textContent.at(at) ?? "");
  const isUnseen =
    neighbour(content.at(0) ?? "", node.previousSibling, -1) || neighbour(content.at(-1) ?? "", node.nextSibling, 0);
  if (isUnseen || /\n\s*\n/.test(content.trim())) return content;
  return content.replace(/\S(?:[^]*\S)?/, (text) => mark + text + mark);
};

turndown.remove(["script", "style", "title", "template"] as never);
addRule(["strong", "b"], marked("**"));
addRule(["em", "i"], marked("*"));
addRule(["del", "s", "strike"], marked("~~"));
addRule(
  ["sup"],
  // Ordinals and small print read as well on the line.
  shifted("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", (text) => (/^(?!st$|nd$|rd$|th$)[\w.\\+−/-]{1,4}$/.test(text) ? `^${text}` : text)),
);
addRule(
  ["sub"],
  shifted("₀₁₂₃₄₅₆₇₈₉₊₋", (text) => text),
);
addRule(["a"], (content, node) =>
  !node.getAttribute("href") || node.querySelector("pre, table, code br") ? content : linkOrImage(node, content),
);
addRule(["img"], (_, node) => linkOrImage(node));
addRule(["iframe", "video", "audio", "embed", "source"], (content, node) => {
  const source = node.getAttribute("src");
  return source ? `\n\n[${escapeText(withScheme(source))}](${destination(source)})\n\n` : content;
});
addCodeRules(addRule, linkOrImage);
addTableRules(addRule);

/** `url` is where the HTML was, against which its relative links and images are resolved. */
export function htmlToMarkdown(html: string, url?: string): string {
  requireStorable("body", html);
  if (html.length > MAX_HTML_LENGTH) throw limitExceeded("body", `Its HTML has ${html.length} characters.`);
  base = url && URL.canParse(url) ? url : undefined;
  requireModestTree(html);
  return turndown.turndown(simplify(html)).replaceAll(`!${LINK_START}`, "\\!").replaceAll(LINK_START, "");
}

const STYLING = /<\/?(?:span|font)(?:\s(?:"[^"<]*"|'[^'<]*'|[^<>"'])*)?>/gi;
const RESUMED_EMPHASIS = /<\/(b|strong|i|em|s|del|strike)><\1(?:\s[^<>]*)?>/gi;

/** Editors cut one emphasis into many, whose marks would meet and show as text: `**a****b**`. */
function simplify(html: string): string {
  // A frameset would take the place of the whole document that Turndown reads from.
  let simple = html.replaceAll(STYLING, "").replaceAll(/<frameset/gi, "<div");
  for (let nesting = 0; nesting < 3; nesting++) simple = simple.replaceAll(RESUMED_EMPHASIS, "");
  // Turndown drops an element that has no text, and does not know this one for the player that it is.
  return simple.replaceAll(/<object\b([^<>]*?)\bdata=/gi, "<embed$1src=");
}

/** Converting takes time in proportion to the square of each of these. */
function requireModestTree(html: string): void {
  if (html.split("<", MAX_DEPTH).length < MAX_DEPTH) return;
  let [elements, depth] = [0, 0];
  new Parser({
    onopentagname() {
      if (++elements > MAX_ELEMENTS) throw limitExceeded("body", `Its HTML has more than ${MAX_ELEMENTS} elements.`);
      if (++depth > MAX_DEPTH) throw limitExceeded("body", `Its HTML is nested more than ${MAX_DEPTH} deep.`);
    },
    onclosetag: () => void depth--,
  }).end(html);
}
