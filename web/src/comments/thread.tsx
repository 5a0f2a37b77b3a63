import "./comments.css";
import { useApolloClient } from "@apollo/client/react";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { navigate } from "wouter/use-browser-location";
import { useEnterPath } from "../app/location.ts";
import { paths } from "../app/paths.ts";
import { useHasRole, useShell } from "../app/shell.ts";
import type { ScreenQuery } from "../app/use-screen.ts";
import { draftNames, UnsentDrafts } from "../editor/unsent-drafts.tsx";
import type { ArticleQueryVariables, ArticleViewFragment, CommentFragment } from "../generated/operations.ts";
import { t } from "../i18n/index.ts";
import { ActionButton } from "../ui/action-button.tsx";
import { Count } from "../ui/count.tsx";
import { LoadMore } from "../ui/load-more.tsx";
import { Message } from "../ui/states.tsx";
import { NewComment } from "./comment-forms.tsx";
import { CommentItem, type CommentMode } from "./comment-item.tsx";
import { LiveLikes } from "./live-likes.tsx";
import { hasComment, placeComment, shownComments } from "./thread-cache.ts";
import { useLinkedComment } from "./use-linked-comment.ts";
import { useLiveComments } from "./use-live-comments.ts";

interface Props {
  article: ArticleViewFragment;
  query: ScreenQuery<unknown, ArticleQueryVariables>;
}

export function Thread({ article, query }: Props): ReactNode {
  const { id: articleId, comments, locked } = article;
  const { cache } = useApolloClient();
  const { me } = useShell();
  const enterPath = useEnterPath();
  const takesComments = useHasRole("MEMBER") && !locked;
  const [modes, setModes] = useState<Record<string, CommentMode>>({});
  const modeOf = (id: string): CommentMode => modes[id] ?? "reading";
  const shown = comments ? shownComments(comments, (id) => modeOf(id) !== "reading") : [];
  const linkedId = useLinkedComment(!query.loading, load);
  useLiveComments(articleId, article.commentCursor);

  // The cache is a render ahead of `comments`.
  async function load(id: string): Promise<void> {
    if (!hasComment(cache, articleId, id)) await query.reload({ around: id });
  }

  async function showWritten(comment: CommentFragment): Promise<void> {
    placeComment(cache, articleId, comment);
    await load(comment.id);
    navigate(paths.comment(articleId, comment.id), { replace: true });
  }

  const reachableDrafts = [
    draftNames.editArticle(articleId),
    ...(takesComments ? [draftNames.comment(articleId)] : []),
    ...shown.flatMap(({ id, deleted }) => [
      ...(modeOf(id) === "replying" || (takesComments && !deleted) ? [draftNames.comment(id)] : []),
      ...(modeOf(id) === "editing" || !deleted ? [draftNames.editComment(id)] : []),
    ]),
  ];
  const pages = { loadMore: (cursor: object) => query.loadMore({ around: null, ...cursor }) };
  return (
    <section className="panel thread" aria-labelledby="comments">
      <h2 id="comments" className="panel-head">
        {t("article.comments")}
        <span className="comment-count">
          <Count value={article.commentCount} />
        </span>
      </h2>
      {comments?.pageInfo.hasPreviousPage && (
        <ActionButton className="load-more" action={() => pages.loadMore({ before: comments.pageInfo.startCursor })}>
          {t("comment.earlier")}
        </ActionButton>
      )}
      {!comments && (
        <Message text={t("comment.unavailable")}>
          <ActionButton className="button" action={() => query.reload()}>
            {t("action.retry")}
          </ActionButton>
        </Message>
      )}
      {comments && shown.length === 0 && !locked && <Message text={t("comment.none")} />}
      <ol>
        {shown.map((comment) => (
          <CommentItem
            key={comment.id}
            articleId={articleId}
            comment={comment}
            linked={comment.id === linkedId}
            takesReplies={takesComments}
            mode={modeOf(comment.id)}
            onMode={(mode) => setModes((others) => ({ ...others, [comment.id]: mode }))}
            onReplied={showWritten}
          />
        ))}
      </ol>
      <LiveLikes articleId={articleId} comments={shown} resumed={query.resumed} />
      <LoadMore query={pages} pageInfo={comments?.pageInfo} />
      <div className="thread-end">
        <UnsentDrafts articleId={articleId} reachable={reachableDrafts} />
        {takesComments ? (
          <NewComment articleId={articleId} onWritten={showWritten} />
        ) : locked ? (
          <p className="muted">{t("comment.locked")}</p>
        ) : me ? (
          <p className="muted">{t("reason.BANNED")}</p>
        ) : (
          <Link className="sign-in-box" href={enterPath("sign-in")}>
            {t("comment.signIn")}
          </Link>
        )}
      </div>
    </section>
  );
}
