/** What the reader of each element is handed. */
import type { Block, Style } from "./document.ts";
import type { Element, Node } from "./dom.ts";
import { Flow } from "./flow.ts";

export interface Scope {
  flow: Flow;
  style: Style;
  /** How many lists and quotations are around it. */
  depth: number;
  /** Inside a link, blocks run on as one text. Inside a table's cell, lines do too. */
  within?: "link" | "cell";
  keepsLines?: boolean;
  post: { base: string | undefined; lostImages: number };
  readNodes(nodes: Node[], scope: Scope): void;
}

export type Reader = (element: Element, scope: Scope) => void;

export const readChildren: Reader = (element, scope) => scope.readNodes(element.childNodes, scope);
export const endBlock = ({ flow, style, within }: Scope): void =>
  within ? flow.addText(" ", style) : flow.endParagraph();
export const breakLine = (scope: Scope): void => (scope.within ? endBlock(scope) : scope.flow.breakLine());
export const restyle = (scope: Scope, style: Style): Scope => ({ ...scope, style: { ...scope.style, ...style } });

export function blocksOf(nodes: Node[], scope: Scope): Block[] {
  const flow = new Flow();
  scope.readNodes(nodes, { ...scope, flow });
  return flow.finish();
}
