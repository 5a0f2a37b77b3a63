import type { ReactNode } from "react";
import { Link } from "wouter";
import { paths } from "../app/paths.ts";
import { t } from "../i18n/index.ts";
import { Count } from "../ui/count.tsx";
import { Icon } from "../ui/icon.tsx";

interface Props {
  article: { id: string; title: string; commentCount: number | null; locked?: boolean };
  children?: ReactNode;
}

/** A title in a list, with its comment count always in sight. */
export function ArticleTitle({ article: { id, title, commentCount, locked }, children }: Props): ReactNode {
  return (
    <span className="article-title">
      {children}
      <Link className="truncate" href={paths.article(id)} title={title}>
        {title}
      </Link>
      {locked && <Icon name="lock" label={t("article.locked")} />}
      {commentCount !== 0 && (
        <span className="comment-count">
          <span className="visually-hidden">{t("article.comments")} </span>
          <Count value={commentCount} />
        </span>
      )}
    </span>
  );
}
