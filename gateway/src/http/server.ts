import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { GatewayDeps } from "../deps.ts";
import type { FederatedEngine } from "../federated-engine.ts";
import { httpLimits } from "../limits.ts";
import { GraphqlEndpoint } from "./graphql-endpoint.ts";
import { serveRoutes } from "./routes.ts";

const CLOSE_IDLE_EVERY_MS = 20;

export function createHttpServer(engine: FederatedEngine, deps: GatewayDeps): Server {
  const { cors } = engine;
  const graphql = new GraphqlEndpoint(engine, deps.settings, deps.log);

  function handle(request: IncomingMessage, response: ServerResponse): unknown {
    if (!server.listening) response.setHeader("connection", "close");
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
        return deps.changes.sync().then(
          () => sendHealth(response, server.listening),
          () => sendHealth(response, false),
        );
      default:
        return serveRoutes(engine, deps, request, response);
    }
  }

  const server = createServer(
    {
      headersTimeout: httpLimits.headersMs,
      requestTimeout: httpLimits.requestMs,
      keepAliveTimeout: httpLimits.keepAliveMs,
      connectionsCheckingInterval: 1000,
    },
    handle,
  );
  // Ends a connection whose client has stopped reading its response.
  server.timeout = httpLimits.requestMs;
  return server;
}

/** Stops accepting, and resolves once the requests in flight have been answered or their time is up. */
export async function drain(server: Server): Promise<void> {
  const closing = setInterval(() => server.closeIdleConnections(), CLOSE_IDLE_EVERY_MS);
  const deadline = setTimeout(() => server.closeAllConnections(), httpLimits.shutdownMs);
  await new Promise((resolve) => server.close(resolve));
  clearInterval(closing);
  clearTimeout(deadline);
}

function sendHealth(response: ServerResponse, good: boolean): void {
  response.writeHead(good ? 200 : 503, { "content-type": "text/plain", "cache-control": "no-store" });
  response.end(good ? "ok\n" : "unavailable\n");
}
