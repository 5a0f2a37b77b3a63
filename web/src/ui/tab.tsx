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
    <Link href={href} aria-current={current && "page"} replace={inPlace} state={inPlace ? history.state : null}>
      {children}
    </Link>
  );
}
