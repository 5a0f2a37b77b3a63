import { codeBlock, isCodeBlock } from "./code.ts";
import type { Block, Link, ListItem, Style } from "./document.ts";
import {
  attributeOf,
  descendants,
  type Element,
  isBlock,
  isShown,
  isText,
  type Node,
  parseHtml,
  rawText,
} from "./dom.ts";
import { Flow } from "./flow.ts";
import { linkOf } from "./link-targets.ts";
import { shiftedText } from "./shifted.ts";
import { gridOf, isLayout } from "./tables.ts";

interface Scope {
  flow: Flow;
  style: Style;
  /** How many lists and quotations are around it. */
  depth: number;
  /** Inside a link, blocks run on as one text. Inside a table's cell, lines do too. */
  within?: "link" | "cell";
  keepsLines?: boolean;
  post: { base: string | undefined; lostImages: number };
}

/** Markdown's parser goes little deeper. */
const MAX_NESTING = 8;
const KEEPS_LINES = /white-space\s*:\s*(?:pre|break-spaces)/i;

/** `base` is where the HTML was, against which its relative links and images are resolved. */
export function readHtml(html: string, base?: string): { blocks: Block[]; lostImages: number } {
  const post = { base, lostImages: 0 };
  const blocks = blocksOf(parseHtml(html), { flow: new Flow(), style: {}, depth: 0, post });
  return { blocks, lostImages: post.lostImages };
}

function blocksOf(nodes: Node[], scope: Scope): Block[] {
  const flow = new Flow();
  readNodes(nodes, { ...scope, flow });
  return flow.finish();
}

function readNodes(nodes: Node[], scope: Scope): void {
  for (const node of nodes) {
    if (isText(node)) {
      for (const [i, line] of (scope.keepsLines ? node.value.split("\n") : [node.value]).entries()) {
        if (i > 0) breakLine(scope);
        scope.flow.addText(line, scope.style);
      }
    } else if (isShown(node)) {
      const own = KEEPS_LINES.test(attributeOf(node, "style") ?? "") ? { ...scope, keepsLines: true } : scope;
      if (isBlock(node)) endBlock(scope);
      (READERS.get(node.tagName) ?? readChildren)(node, own);
      if (isBlock(node)) endBlock(scope);
    }
  }
}

type Reader = (element: Element, scope: Scope) => void;

const readChildren: Reader = (element, scope) => readNodes(element.childNodes, scope);
const endBlock = ({ flow, style, within }: Scope): void => (within ? flow.addText(" ", style) : flow.endParagraph());
const breakLine = (scope: Scope): void => (scope.within ? endBlock(scope) : scope.flow.breakLine());
const restyle = (scope: Scope, style: Style): Scope => ({ ...scope, style: { ...scope.style, ...style } });
const styled =
  (style: Style): Reader =>
  (element, scope) =>
    readChildren(element, scope.style.code ? scope : restyle(scope, style));

/** For a block that holds others, where there is room for one. */
const nesting =
  (read: Reader): Reader =>
  (element, scope) =>
    scope.within || scope.depth >= MAX_NESTING
      ? readChildren(element, scope)
      : read(element, { ...scope, depth: scope.depth + 1 });

const heading: Reader = (element, scope) => {
  const { flow, within } = scope;
  const outer = flow.level;
  if (!within) flow.level = Number(element.tagName[1]);
  readChildren(element, scope);
  endBlock(scope);
  flow.level = outer;
};

const anchor: Reader = (element, scope) => {
  const link = linkOf(element, attributeOf(element, "href"), scope.post.base);
  if (!link || !isLayout(element))
    return readChildren(element, link ? { ...restyle(scope, { link }), within: scope.within ?? "link" } : scope);
  readChildren(element, scope);
};

const image: Reader = (element, { flow, style, post }) => {
  const source = attributeOf(element, "data-src") || attributeOf(element, "src");
  const link = linkOf(element, source, post.base);
  const description = (attributeOf(element, "alt") ?? "").trim().replaceAll(/\s+/g, " ");
  if (link) return flow.addImage(link, description, style);
  if (source) post.lostImages++;
  flow.addText(description, style);
};

/** Markdown has no players, so each becomes a link. What is inside one is for browsers that cannot play it. */
const player: Reader = (element, scope) => {
  const link = linkOf(element, attributeOf(element, element.tagName === "object" ? "data" : "src"), scope.post.base);
  if (!link) return element.tagName === "iframe" ? undefined : readChildren(element, scope);
  endBlock(scope);
  scope.flow.addText(link.url, { link: { ...link, title: "" } });
  endBlock(scope);
};

/** A block of code holds nothing but text, so its links and images follow it. */
const code: Reader = (element, scope) => {
  if (scope.style.code) return readChildren(element, scope);
  if (!isCodeBlock(element)) return readChildren(element, isLayout(element) ? scope : restyle(scope, { code: true }));
  const block = codeBlock(element);
  if (block.code.trim()) scope.flow.addBlock(block);
  else scope.flow.endParagraph();
  const seen = new Set<string | undefined>();
  for (const inner of descendants(element, /^(a|img)$/)) {
    const [href, text] = [attributeOf(inner, "href"), rawText(inner)];
    const link: Link | undefined = href === text || seen.has(href) ? undefined : linkOf(inner, href, scope.post.base);
    seen.add(href);
    if (inner.tagName === "img") image(inner, scope);
    else if (link) scope.flow.addText(text, { link });
    scope.flow.addText(" ", {});
  }
  scope.flow.endParagraph();
};

const quotation: Reader = (element, scope) => {
  const blocks = blocksOf(element.childNodes, scope);
  if (blocks.length > 0) scope.flow.addBlock({ type: "quote", blocks });
};

const numberIn = (element: Element, name: string): number | undefined =>
  /^\s*\d{1,9}\s*$/.test(attributeOf(element, name) ?? "") ? Number(attributeOf(element, name)) : undefined;

const list: Reader = (element, scope) => {
  const items: ListItem[] = [];
  let next = numberIn(element, "start") ?? 1;
  let isLoose = false;
  let strays: Node[] = [];
  // Editors put a sublist after its item, not inside it.
  const placeStrays = (): void => {
    for (const block of blocksOf(strays, scope)) if (!items.at(-1)?.blocks.push(block)) scope.flow.addBlock(block);
    strays = [];
  };
  for (const node of element.childNodes) {
    if (!isShown(node) || node.tagName !== "li") {
      strays.push(node);
      continue;
    }
    placeStrays();
    next = (numberIn(node, "value") ?? next) + 1;
    const blocks = blocksOf(node.childNodes, scope);
    if (blocks.length > 0) items.push({ number: element.tagName === "ol" ? next - 1 : null, blocks });
    isLoose ||= node.childNodes.some(({ nodeName }) => nodeName === "p");
  }
  placeStrays();
  if (items.length > 0) scope.flow.addBlock({ type: "list", items, isLoose });
};

const table: Reader = (element, scope) => {
  const grid = scope.within || isLayout(element) ? [] : gridOf(element);
  if (grid.flat().length < 2) return readChildren(element, scope);
  readNodes(
    element.childNodes.filter(({ nodeName }) => nodeName === "caption"),
    scope,
  );
  const rows = grid.map((row) =>
    row.map((cell) => {
      const [text] = blocksOf(cell?.childNodes ?? [], { ...scope, within: "cell" });
      return text?.type === "text" ? text.pieces : [];
    }),
  );
  if (rows.flat().some(({ length }) => length > 0)) scope.flow.addBlock({ type: "table", rows });
};

const shifted: Reader = (element, scope) => {
  const text = shiftedText(element);
  if (text) scope.flow.addText(text, scope.style);
  else readChildren(element, scope);
};

const inQuotes: Reader = (element, scope) => {
  scope.flow.addText("“", scope.style);
  readChildren(element, scope);
  scope.flow.addText("”", scope.style);
};

const READERS = new Map(
  Object.entries<Reader>({
    "b strong": styled({ strong: true }),
    "i em": styled({ em: true }),
    "s del strike": styled({ struck: true }),
    "h1 h2 h3 h4 h5 h6": heading,
    "iframe video audio embed source object": player,
    "pre xmp listing textarea code tt kbd samp": code,
    "ul ol menu": nesting(list),
    "sup sub": shifted,
    blockquote: nesting(quotation),
    table,
    a: anchor,
    img: image,
    q: inQuotes,
    br: (_, scope) => breakLine(scope),
    hr: (_, { flow, within }) => void (within || flow.addBlock({ type: "rule" })),
  }).flatMap(([tags, reader]) => tags.split(" ").map((tag) => [tag, reader] as const)),
);
