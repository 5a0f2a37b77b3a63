/** HTML as a browser parses it. */
import { limitExceeded } from "@hotboard/core";
import { defaultTreeAdapter, type DefaultTreeAdapterTypes as Dom, html as names, parseFragment } from "parse5";

export type Element = Dom.Element;
export type Node = Dom.ChildNode;

/** Far more than the longest body needs, and little enough to parse quickly. */
const MAX_LENGTH = 2_000_000;
const MAX_ELEMENTS = 20_000;
const MAX_DEPTH = 500;

const CONTEXT = defaultTreeAdapter.createElement("div", names.NS.HTML, []);
const UNSHOWN = new Set("script style title template noscript noembed noframes datalist rp desc".split(" "));
const UNSHOWN_STYLE = /(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*hidden)/i;

let [elements, depth] = [0, 0];
const treeAdapter: typeof defaultTreeAdapter = {
  ...defaultTreeAdapter,
  createElement(...element) {
    // The parser makes two elements of its own, and one of them is open.
    if (++elements > MAX_ELEMENTS + 2) throw limitExceeded("body", `Its HTML has more than ${MAX_ELEMENTS} elements.`);
    return defaultTreeAdapter.createElement(...element);
  },
  onItemPush() {
    if (++depth > MAX_DEPTH + 1) throw limitExceeded("body", `Its HTML is nested more than ${MAX_DEPTH} deep.`);
  },
  onItemPop: () => void depth--,
};

export function parseHtml(html: string): Node[] {
  if (html.length > MAX_LENGTH) throw limitExceeded("body", `Its HTML has ${html.length} characters.`);
  [elements, depth] = [0, 0];
  return parseFragment(CONTEXT, html, { treeAdapter }).childNodes;
}

export const attributeOf = ({ attrs }: Element, name: string): string | undefined =>
  attrs.find((attribute) => attribute.name === name)?.value;

export const isText = (node: Node): node is Dom.TextNode => node.nodeName === "#text";

export const isShown = (node: Node): node is Element =>
  "tagName" in node &&
  !UNSHOWN.has(node.tagName) &&
  !node.attrs.some(({ name, value }) => name === "hidden" || (name === "style" && UNSHOWN_STYLE.test(value)));

const BLOCKS = new Set(
  `address article aside blockquote caption center dd details dialog dir div dl dt fieldset figcaption figure footer form h1
  h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol option p pre section summary table td th tr ul`.split(
    /\s+/,
  ),
);

export const isBlock = ({ tagName }: Element): boolean => BLOCKS.has(tagName);

/** The shown elements below this one that have one of these tags. */
export function descendants(element: Element, tags: RegExp, found: Element[] = []): Element[] {
  for (const child of element.childNodes) {
    if (!isShown(child)) continue;
    if (tags.test(child.tagName)) found.push(child);
    descendants(child, tags, found);
  }
  return found;
}

/** With its white space as written. */
export function rawText(element: Element): string {
  const parts: string[] = [];
  const endLine = (): unknown => parts.length > 0 && !parts.at(-1)!.endsWith("\n") && parts.push("\n");
  (function collect({ childNodes }: Element): void {
    for (const node of childNodes) {
      if (isText(node)) parts.push(node.value);
      else if (!isShown(node)) continue;
      else if (node.tagName === "br") parts.push("\n");
      else {
        if (isBlock(node)) endLine();
        collect(node);
        if (isBlock(node)) endLine();
      }
    }
  })(element);
  return parts.join("").replaceAll(/\r\n?/g, "\n");
}
