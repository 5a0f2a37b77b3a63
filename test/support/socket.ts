import { createClient } from "graphql-ws";
import { WebSocket } from "ws";
import { BROWSER } from "./client.ts";

export const socketUrl = (client) => `${client.url.replace(/^http/, "ws")}/graphql`;

/** A graphql-ws client with the address and credential of a test's `Client`. It does not reconnect unless told to. */
export function socketClient(client, options = {}) {
  return createClient({
    url: socketUrl(client),
    webSocketImpl: class extends WebSocket {
      constructor(url, protocol) {
        super(url, protocol, { headers: { "user-agent": BROWSER, ...client.headers } });
      }
    },
    connectionParams: client.token ? { authorization: `Bearer ${client.token}` } : {},
    retryAttempts: 0,
    ...options,
  });
}

/**
 * Collects what an operation receives over a socket of its own.
 *
 *     await using live = subscribe(reader, "subscription ($id: ID!) { article(id: $id) { likeCount } }", { id });
 *     await expect.poll(() => live.data).toEqual({ article: { likeCount: 1 } });
 */
export function subscribe(client, query, variables = {}) {
  const socket = socketClient(client);
  const live = {
    /** Every result so far, errors and all. */
    results: [],
    /** The data of the newest result. */
    data: undefined,
    /** If the operation was refused or ended by an error: its message, code and field. */
    failure: undefined,
    /** If the server closed the socket: its code and reason. */
    closed: undefined,
    completed: false,
    async [Symbol.asyncDispose]() {
      stop();
      await Promise.resolve(socket.dispose()).catch(() => {});
    },
  };
  const stop = socket.subscribe(
    { query, variables },
    {
      next(result) {
        live.results.push(result);
        live.data = result.data;
      },
      error(error) {
        if (Array.isArray(error)) live.failure = { message: error[0].message, ...error[0].extensions };
        else live.closed = { code: error.code, reason: error.reason ?? error.message };
      },
      complete: () => (live.completed = true),
    },
  );
  return live;
}
