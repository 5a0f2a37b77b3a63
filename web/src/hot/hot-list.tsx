import { type ReactNode, useEffect, useState } from "react";
import { Link } from "wouter";
import { paths } from "../app/paths.ts";
import { ArticleTitle } from "../articles/article-title.tsx";
import type { HotRowFragment } from "../generated/operations.ts";
import { Stat } from "../ui/count.tsx";
import { useGlide } from "./use-glide.ts";

interface Props {
  rows: HotRowFragment[];
  /** The pointer or the keyboard is on the list, so nothing may move. */
  held: boolean;
  onHold(held: boolean): void;
}

export function HotList({ rows, held, onHold }: Props): ReactNode {
  const [shown, setShown] = useState(rows);
  if (!held && shown !== rows) setShown(rows);

  const [pointed, setPointed] = useState(false);
  const [focused, setFocused] = useState(false);
  useEffect(() => {
    onHold(pointed || focused);
    return () => onHold(false);
  }, [pointed, focused, onHold]);

  return (
    <ol
      ref={useGlide(shown)}
      className="hot-list"
      onPointerEnter={() => setPointed(true)}
      onPointerLeave={() => setPointed(false)}
      onFocus={(event) => setFocused(event.target.matches(":focus-visible"))}
      onBlur={() => setFocused(false)}
    >
      {shown.map(
        ({ rank, article }) =>
          article && (
            <li key={article.id}>
              <span className="rank">{rank}</span>
              <ArticleTitle article={article} />
              <Link className="board-name truncate" href={paths.board(article.board.slug)}>
                {article.board.name}
              </Link>
              <Stat of="views" value={article.viewCount} />
              <Stat of="likes" value={article.likeCount} />
            </li>
          ),
      )}
    </ol>
  );
}
