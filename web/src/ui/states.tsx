import type { ReactNode } from "react";
import { t } from "../i18n/index.ts";

interface MessageProps {
  title?: string;
  text: string;
  /** It stands for the whole screen, rather than for one list. */
  page?: boolean;
  children?: ReactNode;
}

/** Stands where content would be: empty, failed or missing. */
export function Message({ title, text, page, children }: MessageProps): ReactNode {
  return (
    <div className={page ? "message whole" : "message"}>
      {title && <h1>{title}</h1>}
      <p>{text}</p>
      {children}
    </div>
  );
}

export function Skeleton({ rows = 10 }: { rows?: number }): ReactNode {
  return (
    <div className="skeleton" role="progressbar" aria-label={t("state.loading")}>
      {Array.from({ length: rows }, (_, row) => (
        <div key={row} />
      ))}
    </div>
  );
}
