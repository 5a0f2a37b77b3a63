import type { ReactNode } from "react";
import { Link } from "wouter";
import { paths } from "../app/paths.ts";
import type { TargetFragment } from "../generated/operations.ts";
import { t } from "../i18n/index.ts";
import { UserLink } from "../ui/user-link.tsx";
import { RemoveButton } from "./reason-buttons.tsx";
import { useModerates } from "./use-moderates.ts";

/** What was reported or removed. Its text is shown as written, so nothing in it is hidden from the moderator. */
export function Target({ target }: { target: TargetFragment | null }): ReactNode {
  if (!target) return <p className="target muted">{t("moderation.gone")}</p>;
  return (
    <div className="target">
      <p className="byline">
        <span className="badge">{t(`target.${target.kind}`)}</span>
        <UserLink user={target.author} />
        {target.removed && <span className="banned">{t("moderation.isRemoved")}</span>}
      </p>
      <TargetLink target={target} />
      {target.body && (
        <p className="target-body" tabIndex={0}>
          {target.body}
        </p>
      )}
    </div>
  );
}

export function TargetLink({ target }: { target: Omit<TargetFragment, "body"> }): ReactNode {
  const { kind, targetId, articleId, author, title, removed } = target;
  if (kind === "USER") return <UserLink user={author} />;
  if (!articleId || removed) return <span className="entry-title">{title}</span>;
  return (
    <Link
      className="entry-title"
      href={kind === "COMMENT" ? paths.comment(articleId, targetId) : paths.article(articleId)}
    >
      {title ?? t(`target.${kind}`)}
    </Link>
  );
}

export function RemoveTarget({ target, onDone }: { target: TargetFragment | null; onDone(): unknown }): ReactNode {
  const moderates = useModerates(target?.author);
  if (!moderates || (target?.kind !== "ARTICLE" && target?.kind !== "COMMENT")) return null;
  return (
    <RemoveButton className="button" kind={target.kind} id={target.targetId} removed={target.removed} onDone={onDone} />
  );
}
