import type { AddRule, HtmlNode } from "./html.ts";

function codeOf(node: HtmlNode): string {
  if (node.nodeName === "BR") return "\n";
  if (node.nodeName === "#text") return node.textContent;
  const code = Array.from(node.childNodes ?? [], codeOf).join("");
  return /^(DIV|P|LI)$/.test(node.nodeName) && !code.endsWith("\n") ? `${code}\n` : code;
}

const ticksAround = (code: string, fewest: number): string =>
  "`".repeat((code.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), fewest));

/** Markdown's code holds nothing but text, so `render` gives the links and images of a block a place below it. */
export function addCodeRules(addRule: AddRule, render: (linkOrImage: HtmlNode, text?: string) => string): void {
  const within = (node: HtmlNode): HtmlNode[] => Array.from(node.querySelectorAll("a[href], img[src]"));

  function block(node: HtmlNode): string {
    const code = codeOf(node).replace(/\n$/, "");
    const classes = `${node.getAttribute("class")} ${node.querySelector("code")?.getAttribute("class")}`;
    const language = /(?:lang(?:uage)?-|brush: *)(?!none|default)([\w+#-]+)/.exec(classes)?.[1] ?? "";
    const fence = ticksAround(code, 3);
    const unseen = within(node).filter((one) => one.getAttribute("href") !== one.textContent);
    return `\n\n${fence}${language}\n${code}\n${fence}\n\n${[...new Set(unseen.map((one) => render(one)))].join(" ")}\n\n`;
  }

  addRule(["pre"], (_, node) => block(node));
  addRule(["code", "tt", "kbd", "samp"], (content, node) => {
    if (node.querySelector("pre, table")) return content;
    const code = codeOf(node).trim();
    if (code.includes("\n")) return block(node);
    const [first, ...others] = within(node);
    if (!code || others.length > 0 || first?.nodeName === "IMG") return content;
    const ticks = ticksAround(code, 1);
    const span = ticks + (/^`|`$/.test(code) ? ` ${code} ` : code) + ticks;
    return first ? render(first, span) : span;
  });
}
