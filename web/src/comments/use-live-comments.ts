import { useSubscription } from "@apollo/client/react";
import { useEffect, useRef, useState } from "react";
import { useConnection } from "../api/connection.ts";
import { LiveCommentsDocument } from "../generated/operations.ts";
import { eraseComment, placeComment } from "./thread-cache.ts";

/** `loadedAt` is the cursor that came with the comments, so nothing falls between them and the first push. */
export function useLiveComments(articleId: string, loadedAt: string | null): void {
  // After a loss, the stream goes on from the last change that arrived instead of replaying them all.
  const received = useRef<{ loadedAt: string | null; cursor: string }>(null);
  const [resumed, setResumed] = useState(received.current);
  const connection = useConnection();
  useEffect(() => {
    if (connection !== "connected") setResumed(received.current);
  }, [connection]);

  useSubscription(LiveCommentsDocument, {
    variables: { articleId, after: resumed?.loadedAt === loadedAt ? resumed.cursor : loadedAt },
    skip: loadedAt === null,
    fetchPolicy: "no-cache",
    errorPolicy: "all",
    ignoreResults: true,
    onData({ client: { cache }, data: { data, error } }) {
      const change = data?.commentChanged;
      if (!change) return;
      if (change.comment) placeComment(cache, articleId, change.comment);
      else if (!error) eraseComment(cache, articleId, change.commentId);
      received.current = { loadedAt, cursor: change.cursor };
    },
  });
}
