import { createServer, type IncomingMessage, type Server, ServerResponse } from "node:http";
import type { GatewayDeps } from "../deps.ts";
import type { FederatedEngine } from "../federated-engine.ts";
import { httpLimits } from "../limits.ts";
import { GraphqlEndpoint } from "./graphql-endpoint.ts";
import type { Listeners } from "./listen.ts";
import { serveRoutes } from "./routes.ts";

/** Time for a request that a proxy has just written on an idle connection to arrive. */
const CLOSE_IDLE_AFTER_MS = 300;

export function createHttpServer(engine: FederatedEngine, deps: GatewayDeps): Server {
  const { cors } = engine;
  const graphql = new GraphqlEndpoint(engine, deps);

  function handle(request: IncomingMessage, response: ServerResponse): unknown {
    if (request.method === "OPTIONS") return cors.preflight(request, response);
    cors.allow(request, response);
    const url = request.url!;
    const mark = url.indexOf("?");
    switch (mark < 0 ? url : url.slice(0, mark)) {
      case "/graphql":
      case "/graphql/":
        return graphql.handle(request, response, mark < 0 ? "?" : url.slice(mark));
      case "/healthz":
        return sendHealth(response, true);
      case "/readyz":
        // PostgreSQL is the one thing without which nothing can be answered.
        return Promise.all([deps.changes.sync(), deps.db.pool.reach()]).then(
          () => sendHealth(response, server.listening),
          () => sendHealth(response, false),
        );
      default:
        return serveRoutes(engine, deps, request, response);
    }
  }

  /** While the server is stopping, each response tells its client not to use the connection again. */
  class Response extends ServerResponse {
    override writeHead(status: number, ...rest: unknown[]): this {
      if (!server.listening) this.shouldKeepAlive = false;
      return super.writeHead(status, ...(rest as []));
    }
  }

  const server: Server = createServer(
    {
      ServerResponse: Response as typeof ServerResponse,
      headersTimeout: httpLimits.headersMs,
      requestTimeout: httpLimits.requestMs,
      keepAliveTimeout: httpLimits.keepAliveMs,
      connectionsCheckingInterval: 1000,
      // Clients also offer other protocols, such as HTTP/2 without TLS, and expect a plain answer if those are declined.
      shouldUpgradeCallback: ({ headers }) => headers.upgrade?.toLowerCase() === "websocket",
    },
    handle,
  );
  // Ends a connection whose client has stopped reading its response.
  server.timeout = httpLimits.requestMs;
  return server;
}

/** Stops accepting, and resolves once the requests in flight have been answered or their time is up. */
export async function drain(server: Server, listeners: Listeners): Promise<void> {
  // Timers run before sockets are read, so a connection counts as idle only one turn later.
  const closing = setInterval(() => setImmediate(() => server.closeIdleConnections()), CLOSE_IDLE_AFTER_MS);
  const deadline = setTimeout(() => server.closeAllConnections(), httpLimits.shutdownMs);
  await listeners.close();
  // Only to stop the server's timer.
  server.close();
  clearInterval(closing);
  clearTimeout(deadline);
}

function sendHealth(response: ServerResponse, good: boolean): void {
  response.writeHead(good ? 200 : 503, { "content-type": "text/plain", "cache-control": "no-store" });
  response.end(good ? "ok\n" : "unavailable\n");
}
