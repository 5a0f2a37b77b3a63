import { type Client, CloseCode, createClient } from "graphql-ws";
import { socketLost } from "./connection.ts";
import { credentials } from "./session.ts";

const PING_EVERY_MS = 25_000;
const PONG_WITHIN_MS = 10_000;

/** Random, so that the readers of a restarted server do not all return at once. */
export function backoffMs(failures: number): number {
  return Math.min(500 * 2 ** failures, 15_000) * (0.5 + Math.random());
}

/** Reconnects and resubscribes after every loss. `onRefused` says that the token is no longer valid. */
export function createSocket(token: string | null, onRefused: () => void): Client {
  let pongTimer: ReturnType<typeof setTimeout> | undefined;
  const socket = createClient({
    url: `${location.origin.replace(/^http/, "ws")}/graphql`,
    connectionParams: credentials(token),
    // Open on screens with no subscription too, since its return is what tells them to catch up.
    lazy: false,
    keepAlive: PING_EVERY_MS,
    retryAttempts: Infinity,
    shouldRetry: () => true,
    retryWait(failures) {
      socketLost(true);
      return new Promise((resolve) => setTimeout(resolve, backoffMs(failures)));
    },
    on: {
      connected: () => socketLost(false),
      // A network that vanishes closes nothing: only a missing answer shows it.
      ping(received) {
        if (!received) pongTimer = setTimeout(() => socket.terminate(), PONG_WITHIN_MS);
      },
      pong: () => clearTimeout(pongTimer),
      closed(event) {
        clearTimeout(pongTimer);
        if (event instanceof CloseEvent && event.code === CloseCode.Forbidden) onRefused();
      },
    },
  });
  return socket;
}
