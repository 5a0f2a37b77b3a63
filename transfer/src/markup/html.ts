import { limitExceeded, requireStorable } from "@hotboard/core";
import { Parser } from "htmlparser2";
import TurndownService from "turndown";
import { addTableRules } from "./tables.ts";

/** The part of the DOM that the rules use. */
export interface HtmlNode {
  nodeName: string;
  textContent: string;
  parentNode: HtmlNode;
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

function codeOf(node: HtmlNode): string {
  if (node.nodeName === "BR") return "\n";
  if (node.nodeName === "#text") return node.textContent;
  const code = Array.from(node.childNodes ?? [], codeOf).join("");
  return /^(DIV|P|LI)$/.test(node.nodeName) && !code.endsWith("\n") ? `${code}\n` : code;
}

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
addRule(["pre"], (_, node) => {
  const code = codeOf(node).replace(/\n$/, "");
  const classes = `${node.getAttribute("class")} ${node.querySelector("code")?.getAttribute("class")}`;
  const language = /(?:lang(?:uage)?-|brush: *)(?!none|default)([\w+#-]+)/.exec(classes)?.[1] ?? "";
  const fence = "`".repeat((code.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), 3));
  return `\n\n${fence}${language}\n${code}\n${fence}\n\n`;
});
addRule(["a"], (content, node) => {
  const href = node.getAttribute("href");
  if (!href || node.querySelector("pre, table")) return content;
  return `[${oneLine(content)}](${destination(href)}${titleOf(node)})`;
});
addRule(["img"], (_, node) => {
  const source = node.getAttribute("data-src") || node.getAttribute("src");
  return source
    ? `![${escapeText(oneLine(node.getAttribute("alt") ?? ""))}](${destination(source)}${titleOf(node)})`
    : "";
});
addRule(["iframe", "video", "audio", "embed", "source"], (content, node) => {
  const source = node.getAttribute("src");
  return source ? `\n\n[${escapeText(withScheme(source))}](${destination(source)})\n\n` : content;
});
addTableRules(addRule);

/** `url` is where the HTML was, against which its relative links and images are resolved. */
export function htmlToMarkdown(html: string, url?: string): string {
  requireStorable("body", html);
  if (html.length > MAX_HTML_LENGTH) throw limitExceeded("body", `Its HTML has ${html.length} characters.`);
  base = url && URL.canParse(url) ? url : undefined;
  requireModestTree(html);
  // Turndown drops an element that has no text, and does not know this one for the player that it is.
  return turndown.turndown(html.replaceAll(/<object\b([^<>]*?)\bdata=/gi, "<embed$1src="));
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

/** For a title or a name that a source keeps as HTML. */
export function htmlToText(html: string): string {
  let text = "";
  new Parser({ ontext: (part) => void (text += part) }).end(html);
  return text;
}
