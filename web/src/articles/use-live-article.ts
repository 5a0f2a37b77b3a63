import { useApolloClient, useSubscription } from "@apollo/client/react";
import { useEffect, useRef } from "react";
import { evictArticle } from "../api/cache.ts";
import type { ScreenQuery } from "../app/use-screen.ts";
import {
  ArticleBodyDocument,
  type ArticleQuery,
  type ArticleViewFragment,
  LiveArticleDocument,
  OwnArticleLikeDocument,
} from "../generated/operations.ts";
import { useOwnLikes } from "./use-own-likes.ts";

/** Keeps the cached article as the server has it. It goes on while the article is gone, since it may be restored. */
export function useLiveArticle(id: string, { data, error, reload }: ScreenQuery<ArticleQuery>): void {
  // A push finds its place in the cache by the article's id.
  useSubscription(LiveArticleDocument, {
    variables: { id },
    skip: !data?.article && (!data || Boolean(error)),
    errorPolicy: "all",
    ignoreResults: true,
    onData({ client, data: pushed }) {
      if (pushed.data?.article === null && !pushed.error) evictArticle(client.cache, id);
      else if (pushed.data?.article && !data?.article) void reload();
    },
  });
}

/** Fetches what pushes leave out, when they hint that it has changed. `resumed` says that hints may have been missed. */
export function useUnpushedFields(article: ArticleViewFragment, resumed: boolean): void {
  const client = useApolloClient();
  const { id, editedAt, author } = article;
  useOwnLikes(
    [article],
    () => client.query({ query: OwnArticleLikeDocument, variables: { id }, fetchPolicy: "network-only" }),
    resumed,
  );

  // Deleting an account can take the text along with the name, and that counts as no edit.
  const revision = `${editedAt} ${author?.id}`;
  const bodyRevision = useRef(resumed ? null : revision);
  useEffect(() => {
    if (bodyRevision.current === revision) return;
    bodyRevision.current = revision;
    client.query({ query: ArticleBodyDocument, variables: { id }, fetchPolicy: "network-only" }).catch(() => {});
  }, [client, id, revision]);
}
