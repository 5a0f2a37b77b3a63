import type { ListItem } from "./document.ts";
import { attributeOf, type Element, isShown, type Node } from "./dom.ts";
import { blocksOf, endBlock, readChildren, type Reader } from "./scope.ts";
import { gridOf, isLayout } from "./tables.ts";

/** Markdown's parser goes little deeper. */
const MAX_NESTING = 8;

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
  scope.readNodes(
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

export const BLOCK_READERS: Record<string, Reader> = {
  "h1 h2 h3 h4 h5 h6": heading,
  "ul ol menu": nesting(list),
  blockquote: nesting(quotation),
  table,
  hr: (_, { flow, within }) => void (within || flow.addBlock({ type: "rule" })),
};
