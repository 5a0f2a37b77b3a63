import { useApolloClient } from "@apollo/client/react";
import { useSend } from "../api/use-send.ts";
import { ArticleSourceDocument, type ArticleSourceFragment, UpdateArticleDocument } from "../generated/operations.ts";
import type { ArticleText } from "./article-form.tsx";

interface ArticleSource {
  fetchSource(id: string): Promise<ArticleSourceFragment | null | undefined>;
  update(text: ArticleText, expected: { id: string; version: number }): Promise<ArticleSourceFragment>;
}

/** Reads and writes an article as its author typed it. */
export function useArticleSource(): ArticleSource {
  const client = useApolloClient();
  const send = useSend();
  return {
    async fetchSource(id) {
      const { data } = await client.query({
        query: ArticleSourceDocument,
        variables: { id },
        fetchPolicy: "network-only",
      });
      return data?.article;
    },
    update: (text, { id, version }) =>
      send(UpdateArticleDocument, { id, input: { ...text, expectedVersion: version } }),
  };
}
