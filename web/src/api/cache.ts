import { type ApolloCache, type FieldPolicy, InMemoryCache, type Reference } from "@apollo/client";

interface Connection {
  nodes: Partial<Reference>[];
  pageInfo: Record<string, unknown>;
}

/** Joins the pages of a connection into one list for each value of `keyArgs`. A page with no cursor starts it anew. */
function paged(...keyArgs: string[]): FieldPolicy<Connection | null> {
  return {
    keyArgs: keyArgs.length > 0 && keyArgs,
    merge(existing, incoming, { args }) {
      if (!existing || !(args?.after || args?.before)) return incoming;
      if (!incoming) return existing;
      const known = new Set(existing.nodes.map((node) => node.__ref));
      const added = incoming.nodes.filter((node) => !node.__ref || !known.has(node.__ref));
      const [head, tail] = args.after ? [existing, incoming] : [incoming, existing];
      return {
        ...incoming,
        nodes: args.after ? [...existing.nodes, ...added] : [...added, ...existing.nodes],
        pageInfo: { ...head.pageInfo, hasNextPage: tail.pageInfo.hasNextPage, endCursor: tail.pageInfo.endCursor },
      };
    },
  };
}

/** A query that wants only some comments' likes gives them an alias, so that it does not replace the loaded pages. */
const thread = (): FieldPolicy<Connection | null> => ({
  ...paged(),
  keyArgs: (_, { field }) => field?.alias?.value ?? false,
});

/** Lists skip an evicted article by themselves. Any other field that held it reads as null, as the server would say. */
const nullOnceEvicted: FieldPolicy<Reference | null> = {
  read: (article, { canRead }) => (article && !canRead(article) ? null : article),
};

export function createCache(): InMemoryCache {
  return new InMemoryCache({
    typePolicies: {
      Query: {
        fields: {
          article: nullOnceEvicted,
          articles: paged("board"),
          search: paged("query", "board", "author", "scope", "order"),
          users: paged("namePrefix", "role", "banned"),
          reports: paged("resolved"),
          auditLog: paged(),
          removedContent: paged(),
        },
      },
      Site: { keyFields: [] },
      Article: { fields: { comments: thread(), newer: nullOnceEvicted, older: nullOnceEvicted } },
      Comment: { fields: { article: nullOnceEvicted } },
      HotArticle: { fields: { article: nullOnceEvicted } },
      Notification: { fields: { article: nullOnceEvicted } },
      SearchHit: { fields: { article: nullOnceEvicted } },
      User: { fields: { articles: paged(), comments: paged() } },
      Viewer: { fields: { notifications: paged(), likedArticles: paged() } },
    },
  });
}

/** Takes the article out of every list, and leaves its own screen saying that it is gone. Caching it again undoes both. */
export function evictArticle(cache: ApolloCache, id: string): void {
  cache.evict({ id: cache.identify({ __typename: "Article", id }) });
}
