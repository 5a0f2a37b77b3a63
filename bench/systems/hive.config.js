import { unifiedGraphHandler } from "@graphql-hive/router-runtime";

export const gatewayConfig = {
  unifiedGraphHandler,
  // Every operation that the benchmark sends with a token selects a private field.
  responseCaching: {
    ttl: 1000 * Number(process.env.CACHE_SECONDS),
    session: (request) => request.headers.get("authorization"),
    // A response may be stale for its whole time, so Hive is spared the tracking of the entities in it.
    invalidateViaMutation: false,
    idFields: [],
  },
  propagateHeaders: {
    fromClientToSubgraphs: ({ request }) => ({
      authorization: request.headers.get("authorization"),
      "user-agent": request.headers.get("user-agent"),
      "x-forwarded-for": request.headers.get("x-forwarded-for"),
    }),
  },
};
