import type { ReactNode } from "react";
import { Link } from "wouter";
import { paths } from "../app/paths.ts";
import type { BoardFragment } from "../generated/operations.ts";
import { t } from "../i18n/index.ts";
import { Message } from "../ui/states.tsx";

export function BoardDirectory({ boards }: { boards: BoardFragment[] }): ReactNode {
  return (
    <section className="panel">
      <h2 className="panel-head">{t("board.boards")}</h2>
      {boards.length === 0 && <Message text={t("board.none")} />}
      <ul className="board-directory">
        {boards.map(({ slug, name, description, articleCount }) => (
          <li key={slug}>
            <Link href={paths.board(slug)}>
              <strong className="truncate">{name}</strong>
              <small>{t("board.articles", { count: articleCount })}</small>
              {description && <p className="muted">{description}</p>}
            </Link>
          </li>
        ))}
      </ul>
    </section>
  );
}
