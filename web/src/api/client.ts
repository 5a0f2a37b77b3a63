import { ApolloClient, ApolloLink, HttpLink } from "@apollo/client";
import { ErrorLink } from "@apollo/client/link/error";
import { GraphQLWsLink } from "@apollo/client/link/subscriptions";
import { retry, timeout, timer } from "rxjs";
import { createCache } from "./cache.ts";
import { socketLost } from "./connection.ts";
import { failureOf } from "./failure.ts";
import { sendInTurn } from "./in-turn.ts";
import { refillLists } from "./refill.ts";
import { credentials, currentToken, setToken } from "./session.ts";
import { backoffMs, createSocket } from "./socket.ts";

declare module "@apollo/client" {
  namespace ApolloClient.DeclareDefaultOptions {
    interface WatchQuery {
      errorPolicy: "all";
    }
    interface Mutate {
      errorPolicy: "all";
    }
  }
}

/** A request that hangs must end, or its form could never be sent again. */
const ANSWER_WITHIN_MS = 30_000;

export interface Api {
  client: ApolloClient;
  close(): void;
}

/** A client serves one viewer. Another viewer gets another, so no cached field, request or socket carries over. */
export function createApi(token: string | null): Api {
  function dropToken(): void {
    if (token === currentToken()) setToken(null);
  }
  // A mutation is left to its form, which shows the refusal beside the text.
  const dropDeadSession = new ErrorLink(({ error, operation }) => {
    if (operation.operationType === "query" && failureOf(error).code === "UNAUTHENTICATED") dropToken();
  });
  const giveUp = new ApolloLink((operation, forward) => forward(operation).pipe(timeout(ANSWER_WITHIN_MS)));
  const http = new HttpLink({ uri: "/graphql", headers: credentials(token) });

  const resubscribe = new ApolloLink((operation, forward) =>
    forward(operation).pipe(retry({ delay: (_, failures) => timer(backoffMs(failures + 2)), resetOnSuccess: true })),
  );
  const socket = createSocket(token, dropToken);

  const client = new ApolloClient({
    cache: createCache(),
    link: ApolloLink.split(
      ({ operationType }) => operationType === "subscription",
      resubscribe.concat(new GraphQLWsLink(socket)),
      ApolloLink.from([dropDeadSession, refillLists, sendInTurn(), giveUp, http]),
    ),
    // A subgraph that is down leaves null and an error in its own fields. The rest of the answer is good.
    defaultOptions: { watchQuery: { errorPolicy: "all" }, mutate: { errorPolicy: "all" } },
    // A query that joined one from before a write would miss that write.
    queryDeduplication: false,
    enhancedClientAwareness: { transport: false },
  });

  return {
    client,
    close() {
      Promise.resolve(socket.dispose()).catch(() => {});
      socketLost(false);
    },
  };
}
