import "./article-list.css";
import type { ReactNode } from "react";
import type { ArticleRowFragment } from "../generated/operations.ts";
import { t } from "../i18n/index.ts";
import { Stat } from "../ui/count.tsx";
import { Message } from "../ui/states.tsx";
import { Time } from "../ui/time.tsx";
import { UserLink } from "../ui/user-link.tsx";
import { ArticleTitle } from "./article-title.tsx";
import { LiveRows } from "./live-rows.tsx";

const COLUMNS = ["title", "author", "time", "views", "likes"] as const;

interface Props {
  articles: ArticleRowFragment[];
  pinned?: ArticleRowFragment[];
  showBoard?: boolean;
  empty?: string;
}

export function ArticleList({ articles, pinned = [], showBoard, empty = t("article.none") }: Props): ReactNode {
  return (
    <>
      {articles.length === 0 ? (
        <Message text={empty} />
      ) : (
        <Rows articles={articles} pinned={pinned} showBoard={showBoard} />
      )}
      <LiveRows ids={[...pinned, ...articles].map(({ id }) => id)} />
    </>
  );
}

function Rows({ articles, pinned = [], showBoard }: Props): ReactNode {
  const unpinned = articles.filter(({ id }) => !pinned.some((notice) => notice.id === id));
  return (
    <div className="article-list">
      <div className="article-row column-names" aria-hidden>
        {COLUMNS.map((column) => (
          <span key={column}>{t(`article.${column}`)}</span>
        ))}
      </div>
      <ul>
        {pinned.map((article) => (
          <Row key={article.id} article={article} pinned>
            <span className="badge accent">{t("article.pinned")}</span>
          </Row>
        ))}
        {unpinned.map((article) => (
          <Row key={article.id} article={article}>
            {showBoard && <span className="board-name truncate">{article.board.name}</span>}
          </Row>
        ))}
      </ul>
    </div>
  );
}

function Row(props: { article: ArticleRowFragment; pinned?: boolean; children: ReactNode }): ReactNode {
  const { article, pinned, children } = props;
  return (
    <li className={pinned ? "article-row pinned" : "article-row"}>
      <ArticleTitle article={article}>{children}</ArticleTitle>
      <UserLink user={article.author} />
      <Time at={article.createdAt} />
      <Stat of="views" value={article.viewCount} />
      <Stat of="likes" value={article.likeCount} />
    </li>
  );
}
