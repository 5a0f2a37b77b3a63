import "./account.css";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { useQueryParams } from "../app/location.ts";
import { paths } from "../app/paths.ts";
import { Screen } from "../app/screen.tsx";
import { useScreen } from "../app/use-screen.ts";
import { ArticleList } from "../articles/article-list.tsx";
import { type CommentInContextFragment, ProfileDocument } from "../generated/operations.ts";
import { t } from "../i18n/index.ts";
import { MemberFacts, MemberTools } from "../moderation/member-tools.tsx";
import { LoadMore } from "../ui/load-more.tsx";
import { Prose } from "../ui/prose.tsx";
import { Message } from "../ui/states.tsx";
import { Tab } from "../ui/tab.tsx";
import { Time } from "../ui/time.tsx";
import { Avatar } from "../ui/user-link.tsx";

export default function ProfileScreen({ name }: { name: string }): ReactNode {
  const comments = useQueryParams().get("tab") === "comments";
  const query = useScreen(
    ProfileDocument,
    { name, comments },
    { list: ({ user }) => user?.articles ?? user?.comments },
  );

  return (
    <Screen query={query} subject="user" title={name}>
      {(user) => (
        <div className="panel reading-width">
          <header className="profile">
            <Avatar name={user.name} />
            <div>
              <h1>{user.name}</h1>
              <MemberFacts user={user} />
              {user.bio && <p className="bio">{user.bio}</p>}
              <MemberTools user={user} />
            </div>
          </header>
          <nav className="tabs" aria-label={t("account.profile")}>
            <Tab href={paths.user(name)} current={!comments}>
              {t("account.articles")}
            </Tab>
            <Tab href={paths.user(name, "comments")} current={comments}>
              {t("article.comments")}
            </Tab>
          </nav>
          {user.articles && <ArticleList articles={user.articles.nodes} showBoard />}
          {user.comments && <CommentList comments={user.comments.nodes} />}
          {!user.articles && !user.comments && <Message text={t("error.UNAVAILABLE")} />}
          <LoadMore query={query} pageInfo={(user.articles ?? user.comments)?.pageInfo} />
        </div>
      )}
    </Screen>
  );
}

function CommentList({ comments }: { comments: CommentInContextFragment[] }): ReactNode {
  if (comments.length === 0) return <Message text={t("account.noComments")} />;
  return (
    <ul className="entries">
      {comments.map(({ id, article, bodyHtml, createdAt }) => (
        <li key={id}>
          <Prose html={bodyHtml ?? ""} />
          <p className="byline">
            {article && (
              <Link className="truncate" href={paths.comment(article.id, id)}>
                {article.title}
              </Link>
            )}
            <Time at={createdAt} />
          </p>
        </li>
      ))}
    </ul>
  );
}
