import { useApolloClient } from "@apollo/client/react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { navigate } from "wouter/use-browser-location";
import { evictArticle } from "../api/cache.ts";
import { useSend } from "../api/use-send.ts";
import { paths } from "../app/paths.ts";
import { useHasRole, useShell } from "../app/shell.ts";
import { type ArticleViewFragment, DeleteArticleDocument } from "../generated/operations.ts";
import { t } from "../i18n/index.ts";
import { ArticleTools } from "../moderation/article-tools.tsx";
import { RemoveButton, ReportButton } from "../moderation/reason-buttons.tsx";
import { useModerates } from "../moderation/use-moderates.ts";
import { Stat } from "../ui/count.tsx";
import { Prompt } from "../ui/prompt.tsx";
import { Prose } from "../ui/prose.tsx";
import { Time } from "../ui/time.tsx";
import { toast } from "../ui/toast.tsx";
import { Avatar, UserLink } from "../ui/user-link.tsx";
import { LikeButton } from "./like-button.tsx";
import { useUnpushedFields } from "./use-live-article.ts";
import { useRecordView } from "./use-record-view.ts";

export function ArticleView({ article, resumed }: { article: ArticleViewFragment; resumed: boolean }): ReactNode {
  useRecordView(article.id);
  useUnpushedFields(article, resumed);
  return (
    <article className="panel article">
      <header>
        <div className="row">
          <Link className="eyebrow" href={paths.board(article.board.slug)}>
            {article.board.name}
          </Link>
          {article.pinned && <span className="badge accent">{t("article.pinned")}</span>}
          {article.locked && <span className="badge">{t("article.locked")}</span>}
        </div>
        <h1>{article.title}</h1>
        <div className="byline">
          <Avatar name={article.author?.name} />
          <UserLink user={article.author} />
          <Time at={article.createdAt} full />
          {article.editedAt && <span>{t("article.edited")}</span>}
          <span className="row push">
            <Stat of="views" value={article.viewCount} />
            <Stat of="comments" value={article.commentCount} />
          </span>
        </div>
      </header>
      <Prose html={article.bodyHtml} />
      <footer>
        <LikeButton target={article} />
        <Actions article={article} />
      </footer>
    </article>
  );
}

function Actions({ article }: { article: ArticleViewFragment }): ReactNode {
  const { cache } = useApolloClient();
  const send = useSend();
  const { me } = useShell();
  const isMember = useHasRole("MEMBER");
  const moderates = useModerates(article.author);
  const { id } = article;
  if (!isMember) return null;

  function leave(): void {
    navigate(paths.board(article.board.slug), { replace: true });
    evictArticle(cache, id);
  }

  async function erase(): Promise<void> {
    await send(DeleteArticleDocument, { id });
    toast(t("article.deleted"));
    leave();
  }

  return (
    <div className="actions">
      {article.author?.id === me?.user.id ? (
        <>
          <Link className="text-button" href={paths.edit(id)}>
            {t("action.edit")}
          </Link>
          <Prompt label={t("action.delete")} title={t("article.delete")} text={t("form.final")} action={erase} danger />
        </>
      ) : (
        <ReportButton kind="ARTICLE" id={id} />
      )}
      {moderates && <ArticleTools article={article} />}
      {moderates && <RemoveButton kind="ARTICLE" id={id} onDone={leave} />}
    </div>
  );
}
