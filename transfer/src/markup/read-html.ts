import { BLOCK_READERS } from "./block-elements.ts";
import type { Block } from "./document.ts";
import { attributeOf, isBlock, isShown, isText, type Node, parseHtml } from "./dom.ts";
import { Flow } from "./flow.ts";
import { INLINE_READERS } from "./inline-elements.ts";
import { blocksOf, breakLine, endBlock, readChildren, type Scope } from "./scope.ts";

const READERS = new Map(
  Object.entries({ ...BLOCK_READERS, ...INLINE_READERS }).flatMap(([tags, reader]) =>
    tags.split(" ").map((tag) => [tag, reader] as const),
  ),
);
const KEEPS_LINES = /white-space\s*:\s*(?:pre|break-spaces)/i;

/** `base` is where the HTML was, against which its relative links and images are resolved. */
export function readHtml(html: string, base?: string): { blocks: Block[]; lostImages: number } {
  const post = { base, lostImages: 0 };
  const blocks = blocksOf(parseHtml(html), { flow: new Flow(), style: {}, depth: 0, post, readNodes });
  return { blocks, lostImages: post.lostImages };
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
