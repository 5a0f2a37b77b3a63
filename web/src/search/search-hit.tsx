import type { ReactNode } from "react";
import { Link } from "wouter";
import { paths } from "../app/paths.ts";
import type { SearchHitFragment } from "../generated/operations.ts";
import { Stat } from "../ui/count.tsx";
import { Time } from "../ui/time.tsx";
import { UserLink } from "../ui/user-link.tsx";

export function SearchHit({ hit: { article, comment, title, snippet } }: { hit: SearchHitFragment }): ReactNode {
  if (!article) return null;
  const { author, createdAt } = comment ?? article;
  return (
    <li>
      <Link className="entry-title" href={comment ? paths.comment(article.id, comment.id) : paths.article(article.id)}>
        <Highlighted parts={title} />
      </Link>
      <p className="snippet">
        <Highlighted parts={snippet} />
      </p>
      <div className="byline">
        <span>{article.board.name}</span>
        <UserLink user={author} />
        <Time at={createdAt} />
        <Stat of="comments" value={article.commentCount} />
        <Stat of="likes" value={article.likeCount} />
      </div>
    </li>
  );
}

function Highlighted({ parts }: { parts: SearchHitFragment["title"] }): ReactNode {
  return parts.map(({ text, match }, index) => (match ? <mark key={index}>{text}</mark> : text));
}
