import { unifiedGraphHandler } from "@graphql-hive/router-runtime";

export const gatewayConfig = {
  unifiedGraphHandler,
  // Every operation that the benchmark sends with a token selects a private field.
  responseCaching: { ttl: 1000, session: (request) => request.headers.get("authorization") },
  propagateHeaders: {
    fromClientToSubgraphs: ({ request }) => ({
      authorization: request.headers.get("authorization"),
      "user-agent": request.headers.get("user-agent"),
      "x-forwarded-for": request.headers.get("x-forwarded-for"),
    }),
  },
};
