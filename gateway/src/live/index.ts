import { type IncomingMessage, type Server, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import { forbidden, HotboardError, limits, publicError, Pump, topics } from "@hotboard/core";
import { handleProtocols } from "graphql-ws";
import { type ServerOptions, WebSocketServer } from "ws";
import type { GatewayDeps } from "../deps.ts";
import type { Engine } from "../engine.ts";
import { Connection, GOING_AWAY } from "./connection.ts";
import { Feeds } from "./feeds.ts";
import { Quota } from "./limits.ts";
import { createProtocol } from "./protocol.ts";

const TICK_MS = 1000;
const CHECK_CHANGES_EVERY_MS = 40;
const STATUS: Record<string, number> = { FORBIDDEN: 403, NOT_FOUND: 404, LIMIT_EXCEEDED: 429, RATE_LIMITED: 429 };

export type LiveCounts = Record<"sockets" | "subscribers" | "feeds", number>;

/** Serves graphql-ws at /graphql. Disposing closes every socket with a code that makes clients reconnect. */
export function attachLive(
  server: Server,
  engine: Engine,
  deps: GatewayDeps,
): AsyncDisposable & { counts(): LiveCounts } {
  const { changes, wakeups, settings, log } = deps;
  const feeds = new Feeds({ engine, changes, log });
  const protocol = createProtocol(engine, feeds, deps);
  const sockets = new Quota("sockets from one address", settings.rateLimitFactor, deps.siblings);
  const connections = new Set<Connection>();
  const options = { noServer: true, maxPayload: limits.requestBytes, handleProtocols, closeTimeout: 2000 };
  const webSockets = new WebSocketServer(options as ServerOptions);

  async function upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
    socket.on("error", () => {});
    try {
      if (request.url?.split("?")[0] !== "/graphql") throw new HotboardError("NOT_FOUND", "Sockets are at /graphql.");
      if (!engine.allowsOrigin(request)) throw forbidden("This origin is not in HOTBOARD_CORS_ORIGINS.");
      const visit = engine.visitOf(request);
      await engine.count(visit);
      if (socket.destroyed) return;
      const slot = sockets.take(visit.guest.address);
      socket.once("close", () => slot[Symbol.dispose]());
      webSockets.handleUpgrade(request, socket, head, (webSocket) => {
        const connection = new Connection(webSocket, request, visit, { engine, changes });
        connections.add(connection);
        webSocket.once("close", () => connections.delete(connection));
        protocol.speak(connection);
      });
    } catch (error) {
      refuse(socket, publicError(error, log));
    }
  }
  server.on("upgrade", upgrade);

  const changeWatch = new Pump(async () => {
    if (connections.size === 0) return 0;
    // Without PostgreSQL nothing can have changed, and credentials still expire.
    await changes.sync().catch(() => {});
    feeds.wakeOutdated();
    for (const connection of connections) connection.recheckCredential();
    return CHECK_CHANGES_EVERY_MS;
  });
  const listener = wakeups.listen((woken) => {
    for (const topic of woken) {
      if (topic === topics.changes) changeWatch.call();
      else feeds.wake(topic);
    }
  });
  const ticker = setInterval(() => {
    changeWatch.call();
    feeds.refresh();
    for (const connection of connections) connection.checkPulse();
  }, TICK_MS);

  return {
    counts: () => ({ sockets: connections.size, ...feeds.counts }),
    async [Symbol.asyncDispose]() {
      clearInterval(ticker);
      listener[Symbol.dispose]();
      await Promise.all([changeWatch.stop(), protocol.finish()]);
      // graphql-ws has the last answers, and needs a moment to send them.
      await nextTurn();
      for (const { socket } of connections) socket.close(GOING_AWAY, "The server is restarting.");
      await new Promise((resolve) => webSockets.close(resolve));
    },
  };
}

function refuse(socket: Duplex, { message, extensions }: HotboardError): void {
  const status = STATUS[extensions.code] ?? 503;
  const body = JSON.stringify({ errors: [{ message, extensions }] });
  const head = [
    `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
    "Connection: close",
    "Content-Type: application/json",
    `Content-Length: ${Buffer.byteLength(body)}`,
  ];
  socket.end(`${head.join("\r\n")}\r\n\r\n${body}`, () => socket.destroy());
}
