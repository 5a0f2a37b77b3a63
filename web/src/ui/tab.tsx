import type { ReactNode } from "react";
import { Link } from "wouter";

interface Props {
  href: string;
  current: boolean;
  /** Changes the address without adding to the history or moving the page. */
  inPlace?: boolean;
  children: ReactNode;
}

export function Tab({ href, current, inPlace, children }: Props): ReactNode {
  return (
    <Link
      ref={current ? reveal : undefined}
      href={href}
      aria-current={current && "page"}
      replace={inPlace}
      state={inPlace ? history.state : null}
    >
      {children}
    </Link>
  );
}

/** A row of tabs may be wider than a phone. `scrollIntoView` would move the page too. */
function reveal(tab: HTMLAnchorElement | null): void {
  const row = tab?.parentElement;
  if (tab && row) row.scrollLeft = tab.offsetLeft - (row.clientWidth - tab.offsetWidth) / 2;
}
