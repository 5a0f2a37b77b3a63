import "./comments.css";
import { useApolloClient } from "@apollo/client/react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { navigate } from "wouter/use-browser-location";
import { paths } from "../app/paths.ts";
import { useShell } from "../app/shell.ts";
import type { ScreenQuery } from "../app/use-screen.ts";
import type { ArticleQueryVariables, ArticleViewFragment, CommentFragment } from "../generated/operations.ts";
import { t } from "../i18n/index.ts";
import { ActionButton } from "../ui/action-button.tsx";
import { Count } from "../ui/count.tsx";
import { LoadMore } from "../ui/load-more.tsx";
import { Message } from "../ui/states.tsx";
import { NewComment } from "./comment-forms.tsx";
import { CommentItem } from "./comment-item.tsx";
import { hasComment, placeComment } from "./thread-cache.ts";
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
  const linkedId = useLinkedComment(comments?.nodes, load);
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
      {comments?.nodes.length === 0 && !locked && <Message text={t("comment.none")} />}
      <ol>
        {comments?.nodes.map((comment) => (
          <CommentItem
            key={comment.id}
            articleId={articleId}
            comment={comment}
            linked={comment.id === linkedId}
            locked={locked}
            onReplied={showWritten}
          />
        ))}
      </ol>
      <LoadMore query={pages} pageInfo={comments?.pageInfo} />
      <div className="thread-end">
        {locked ? (
          <p className="muted">{t("comment.locked")}</p>
        ) : me ? (
          <NewComment articleId={articleId} onWritten={showWritten} />
        ) : (
          <Link className="sign-in-box" href={paths.enter("sign-in")}>
            {t("comment.signIn")}
          </Link>
        )}
      </div>
    </section>
  );
}
