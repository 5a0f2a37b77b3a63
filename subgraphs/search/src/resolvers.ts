import { search } from "./actions/search.ts";
import type { Resolvers } from "./generated/resolvers.ts";
import { toParts, toSnippet } from "./text/highlight.ts";

export const resolvers: Resolvers = {
  Query: {
    search: (_, args, context) => search(context, args),
  },
  SearchHit: {
    title: ({ markedTitle }) => toParts(markedTitle),
    snippet: ({ markedBody }) => toSnippet(markedBody),
  },
};
