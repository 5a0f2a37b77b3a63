import "./prose.css";
import type { ReactNode } from "react";

/** The only place where markup enters the page. Give it nothing but the API's `bodyHtml`. */
export function Prose({ html }: { html: string }): ReactNode {
  return <div className="prose" ref={prepare} key={html} dangerouslySetInnerHTML={{ __html: html }} />;
}

function prepare(root: HTMLElement | null): void {
  // Wide code and tables scroll sideways, which the keyboard can do only to what it can reach.
  for (const block of root?.querySelectorAll<HTMLElement>("pre, table") ?? []) block.tabIndex = 0;
  for (const link of root?.querySelectorAll<HTMLAnchorElement>("a[role^=doc-]") ?? []) {
    link.addEventListener("click", followNote);
  }
}

/** Leaves the address alone, since its hash may be what keeps this comment's page of the thread open. */
function followNote(this: HTMLAnchorElement, event: MouseEvent): void {
  event.preventDefault();
  const target = document.getElementById(this.hash.slice(1));
  (target?.querySelector<HTMLElement>("[role=doc-backlink]") ?? target)?.focus();
}
