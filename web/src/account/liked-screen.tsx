import type { ReactNode } from "react";
import { Screen } from "../app/screen.tsx";
import { useScreen } from "../app/use-screen.ts";
import { ArticleList } from "../articles/article-list.tsx";
import { LikedDocument } from "../generated/operations.ts";
import { t } from "../i18n/index.ts";
import { LoadMore } from "../ui/load-more.tsx";
import { Message } from "../ui/states.tsx";

export default function LikedScreen(): ReactNode {
  const query = useScreen(LikedDocument, {}, { list: ({ me }) => me?.likedArticles });
  return (
    <Screen query={query} subject="me" title={t("account.liked")} requires="MEMBER">
      {({ likedArticles: liked }) => (
        <div className="panel reading-width">
          <h1 className="panel-head">{t("account.liked")}</h1>
          {liked ? (
            <ArticleList
              articles={liked.nodes.filter(({ viewerHasLiked }) => viewerHasLiked !== false)}
              empty={t("account.noLikes")}
              showBoard
            />
          ) : (
            <Message text={t("error.UNAVAILABLE")} />
          )}
          <LoadMore query={query} pageInfo={liked?.pageInfo} />
        </div>
      )}
    </Screen>
  );
}
