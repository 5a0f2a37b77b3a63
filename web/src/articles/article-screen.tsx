import "./article.css";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { useLinkedCommentId } from "../app/location.ts";
import { paths } from "../app/paths.ts";
import { Screen } from "../app/screen.tsx";
import { useScreen } from "../app/use-screen.ts";
import { Thread } from "../comments/thread.tsx";
import { UnsentDrafts } from "../editor/unsent-drafts.tsx";
import { ArticleDocument, type ArticleViewFragment } from "../generated/operations.ts";
import { HotPanel } from "../hot/hot-panel.tsx";
import { t } from "../i18n/index.ts";
import { Icon } from "../ui/icon.tsx";
import { ArticleView } from "./article-view.tsx";
import { useLiveArticle } from "./use-live-article.ts";

export function ArticleScreen({ id }: { id: string }): ReactNode {
  // Only the permalink that opened the screen chooses its page of comments.
  const [around] = useState(useLinkedCommentId());
  const query = useScreen(ArticleDocument, { id, around }, { live: true });
  useLiveArticle(id, query);

  return (
    <Screen
      query={query}
      subject="article"
      title={query.data?.article?.title}
      whenGone={<UnsentDrafts articleId={id} />}
    >
      {(article) => (
        <div className="columns">
          <div className="stack">
            <ArticleView article={article} resumed={query.resumed} />
            <Thread article={article} query={query} />
            <Neighbours article={article} />
          </div>
          <aside>
            <HotPanel title={t("hot.title")} />
          </aside>
        </div>
      )}
    </Screen>
  );
}

function Neighbours({ article }: { article: ArticleViewFragment }): ReactNode {
  if (!article.newer && !article.older) return null;
  return (
    <nav className="panel neighbours" aria-label={t("article.neighbours")}>
      {(["newer", "older"] as const).map((side) => {
        const neighbour = article[side];
        return (
          neighbour && (
            <Link key={side} href={paths.article(neighbour.id)}>
              <Icon name={side === "newer" ? "up" : "down"} />
              <span className="muted">{t(`article.${side}`)}</span>
              <span className="truncate">{neighbour.title}</span>
            </Link>
          )
        );
      })}
    </nav>
  );
}
