import { useApolloClient, useSubscription } from "@apollo/client/react";
import { useEffect, useRef } from "react";
import { evictArticle } from "../api/cache.ts";
import { randomKey } from "../editor/draft-store.ts";
import { ArticleBodyDocument, LiveArticleDocument, RecordViewDocument } from "../generated/operations.ts";
import { readStored, writeStored } from "../ui/stored.ts";

const viewed = new Set<string>();

/** Tells this browser from others behind the same address. */
function readerId(): string {
  if (!readStored("reader")) writeStored("reader", randomKey());
  return readStored("reader")!;
}

/** Counts the view, and keeps the cached article as the server has it. */
export function useLiveArticle({ id, editedAt }: { id: string; editedAt: string | null }): void {
  const client = useApolloClient();

  useEffect(() => {
    if (viewed.has(id)) return;
    viewed.add(id);
    // A view that was not counted is nothing to trouble the reader with.
    client.mutate({ mutation: RecordViewDocument, variables: { id, readerId: readerId() } }).catch(() => {});
  }, [client, id]);

  // A push finds its place in the cache by the article's id.
  useSubscription(LiveArticleDocument, {
    variables: { id },
    errorPolicy: "all",
    ignoreResults: true,
    onData({ data: { data, error } }) {
      if (data?.article === null && !error) evictArticle(client.cache, id);
    },
  });

  const bodyEditedAt = useRef(editedAt);
  useEffect(() => {
    if (bodyEditedAt.current === editedAt) return;
    bodyEditedAt.current = editedAt;
    client.query({ query: ArticleBodyDocument, variables: { id }, fetchPolicy: "network-only" }).catch(() => {});
  }, [client, id, editedAt]);
}
