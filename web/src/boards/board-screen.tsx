import "./boards.css";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { useQueryParams } from "../app/location.ts";
import { paths } from "../app/paths.ts";
import { Screen } from "../app/screen.tsx";
import { hasRole, useShell } from "../app/shell.ts";
import { useScreen } from "../app/use-screen.ts";
import { ArticleList } from "../articles/article-list.tsx";
import { BoardDocument, type BoardFragment } from "../generated/operations.ts";
import { HotPanel } from "../hot/hot-panel.tsx";
import { t } from "../i18n/index.ts";
import { Icon } from "../ui/icon.tsx";
import { Message } from "../ui/states.tsx";
import { Pager } from "./pager.tsx";

export function BoardScreen({ slug }: { slug: string }): ReactNode {
  const page = Number(/^[1-9]\d{0,8}$/.exec(useQueryParams().get("page") ?? "")?.[0] ?? 1);
  const query = useScreen(BoardDocument, { slug, page });

  return (
    <Screen query={query} subject="board" title={query.data?.board?.name}>
      {(board, { articlePage }) => (
        <div className="columns">
          <section className="panel">
            <BoardHead board={board} />
            {articlePage ? (
              <>
                <ArticleList
                  articles={articlePage.nodes}
                  pinned={page === 1 ? board.pinnedArticles : []}
                  empty={t(page === 1 ? "article.none" : "board.pastEnd")}
                />
                <Pager page={page} pageCount={articlePage.pageCount} pathOf={(to) => paths.board(slug, to)} />
              </>
            ) : (
              <Message text={t("error.UNAVAILABLE")} />
            )}
          </section>
          <aside>
            <HotPanel title={t("hot.onBoard")} board={slug} />
          </aside>
        </div>
      )}
    </Screen>
  );
}

function BoardHead({ board }: { board: BoardFragment }): ReactNode {
  const { me } = useShell();
  // Guests are offered the button too, and asked to sign in behind it.
  const mayPost = me ? hasRole(me, board.postingRole) : board.postingRole === "MEMBER";
  return (
    <header className="board-head">
      <div>
        <h1>{board.name}</h1>
        <p className="muted">
          {board.description && `${board.description} · `}
          {t("board.articles", { count: board.articleCount })}
        </p>
      </div>
      <Link className="icon-button" href={paths.search({ board: board.slug })} aria-label={t("board.search")}>
        <Icon name="search" />
      </Link>
      {mayPost && (
        <Link className="button primary" href={paths.write(board.slug)}>
          <Icon name="pen" />
          {t("board.write")}
        </Link>
      )}
    </header>
  );
}
