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

export function createCache(): InMemoryCache {
  return new InMemoryCache({
    typePolicies: {
      Query: {
        fields: {
          articles: paged("board"),
          search: paged("query", "board", "author", "scope", "order"),
          users: paged("namePrefix", "role", "banned"),
          reports: paged("resolved"),
          auditLog: paged(),
          removedContent: paged(),
        },
      },
      Article: { fields: { comments: paged() } },
      User: { fields: { articles: paged(), comments: paged() } },
      Viewer: { fields: { notifications: paged(), likedArticles: paged() } },
    },
  });
}

/** Where an article falls in a list is for the server to say, so lists are dropped, and fetched when next shown. */
export function evictArticleLists(cache: ApolloCache): void {
  for (const fieldName of ["articles", "articlePage", "board", "search", "user"]) cache.evict({ fieldName });
}

/** Leaves the article's screen saying that it is gone. */
export function evictArticle(cache: ApolloCache, id: string): void {
  cache.batch({
    update() {
      const gone = cache.identify({ __typename: "Article", id });
      cache.modify({ fields: { article: (article) => (article?.__ref === gone ? null : article) } });
      evictArticleLists(cache);
    },
  });
}
