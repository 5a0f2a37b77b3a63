import "./prose.css";
import type { ReactNode } from "react";

/** The only place where markup enters the page. Give it nothing but the API's sanitised `bodyHtml`. */
export function Prose({ html }: { html: string }): ReactNode {
  return <div className="prose" ref={makeScrollersFocusable} key={html} dangerouslySetInnerHTML={{ __html: html }} />;
}

/** Wide code and tables scroll sideways, which the keyboard can do only to what it can reach. */
function makeScrollersFocusable(root: HTMLElement | null): void {
  for (const block of root?.querySelectorAll<HTMLElement>("pre, table") ?? []) block.tabIndex = 0;
}
