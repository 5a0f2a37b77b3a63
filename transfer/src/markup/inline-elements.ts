import { codeBlock, isCodeBlock } from "./code.ts";
import type { Link, Style } from "./document.ts";
import { attributeOf, descendants, rawText } from "./dom.ts";
import { linkOf } from "./link-targets.ts";
import { breakLine, endBlock, readChildren, type Reader, restyle } from "./scope.ts";
import { shiftedText } from "./shifted.ts";
import { isLayout } from "./tables.ts";

const styled =
  (style: Style): Reader =>
  (element, scope) =>
    readChildren(element, scope.style.code ? scope : restyle(scope, style));

const anchor: Reader = (element, scope) => {
  const link = linkOf(element, attributeOf(element, "href"), scope.post.base);
  const isLinked = link && !isLayout(element);
  readChildren(element, isLinked ? { ...restyle(scope, { link }), within: scope.within ?? "link" } : scope);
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

export const INLINE_READERS: Record<string, Reader> = {
  "b strong": styled({ strong: true }),
  "i em": styled({ em: true }),
  "s del strike": styled({ struck: true }),
  "iframe video audio embed source object": player,
  "pre xmp listing textarea code tt kbd samp": code,
  "sup sub": shifted,
  a: anchor,
  img: image,
  q: inQuotes,
  br: (_, scope) => breakLine(scope),
};
