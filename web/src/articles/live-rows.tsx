import { useSubscription } from "@apollo/client/react";
import { type ReactNode, useState } from "react";
import { evictArticle } from "../api/cache.ts";
import { chunksOf } from "../api/chunks.ts";
import { LiveRowsDocument, RowsDocument, RowTitleFragmentDoc } from "../generated/operations.ts";

const IDS_PER_SUBSCRIPTION = 100;

/** Takes an article out of every list when it is removed, and puts it back when it is restored. It draws nothing. */
export function LiveRows({ ids }: { ids: string[] }): ReactNode {
  const [goneIds, setGoneIds] = useState<string[]>([]);
  const onGone = (id: string): void => setGoneIds((others) => (others.includes(id) ? others : [...others, id]));
  // In one order, so that all who see the same rows share one execution.
  const followed = [...new Set([...ids, ...goneIds])].sort().reverse();
  return chunksOf(followed, IDS_PER_SUBSCRIPTION).map(({ key, chunk }) => (
    <Chunk key={key} ids={chunk} onGone={onGone} />
  ));
}

function Chunk({ ids, onGone }: { ids: string[]; onGone(id: string): void }): ReactNode {
  useSubscription(LiveRowsDocument, {
    variables: { ids },
    fetchPolicy: "no-cache",
    errorPolicy: "all",
    ignoreResults: true,
    onData({ client, data: { data, error } }) {
      const rows = data?.articlesById;
      if (!rows || error) return;
      for (const id of ids.filter((asked) => !rows.some((row) => row.id === asked))) {
        onGone(id);
        evictArticle(client.cache, id);
      }
      const cachedTitle = (row: (typeof rows)[number]): string | undefined =>
        client.readFragment({ id: client.cache.identify(row), fragment: RowTitleFragmentDoc })?.title;
      const changed = rows.filter((row) => row.title !== cachedTitle(row)).map(({ id }) => id);
      if (changed.length === 0) return;
      client.query({ query: RowsDocument, variables: { ids: changed }, fetchPolicy: "network-only" }).catch(() => {});
    },
  });
  return null;
}
