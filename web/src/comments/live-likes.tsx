import { useApolloClient, useSubscription } from "@apollo/client/react";
import { type ReactNode, useState } from "react";
import { chunksOf } from "../api/chunks.ts";
import { useOwnLikes } from "../articles/use-own-likes.ts";
import { type CommentFragment, LiveCommentLikesDocument, OwnCommentLikesDocument } from "../generated/operations.ts";

/** The 100 comments around any one of this many include all the others. */
const CHUNK_SIZE = 50;

interface Props {
  articleId: string;
  comments: CommentFragment[];
  /** They were loaded on an earlier visit. */
  resumed: boolean;
}

/** Keeps these comments' likes up to date. It draws nothing. */
export function LiveLikes({ comments, ...rest }: Props): ReactNode {
  return chunksOf(comments, CHUNK_SIZE).map(({ key, chunk }) => <Chunk key={key} comments={chunk} {...rest} />);
}

function Chunk({ articleId, comments, resumed }: Props): ReactNode {
  const client = useApolloClient();
  // It stays while it can, so that a new reply does not make every reader subscribe again.
  const [around, setAround] = useState(comments[0]!.id);
  if (!comments.some(({ id }) => id === around)) setAround(comments[0]!.id);

  const variables = { articleId, around };
  useSubscription(LiveCommentLikesDocument, { variables, errorPolicy: "all", ignoreResults: true });
  useOwnLikes(
    comments,
    () => client.query({ query: OwnCommentLikesDocument, variables, fetchPolicy: "network-only" }),
    resumed,
  );
  return null;
}
