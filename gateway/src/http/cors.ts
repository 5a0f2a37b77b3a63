import type { IncomingMessage, ServerResponse } from "node:http";
import type { Settings } from "@hotboard/core";

const APOLLO_STUDIO = "https://studio.apollographql.com";

/** Lets pages on the allowed origins read responses. Tokens travel in a header, so cookies are never allowed. */
export class Cors {
  readonly #origins: Set<string>;

  constructor({ corsOrigins, publicUrl }: Settings) {
    this.#origins = new Set([APOLLO_STUDIO, ...corsOrigins.map((origin) => origin.toLowerCase())]);
    if (publicUrl) this.#origins.add(publicUrl);
  }

  /** For WebSockets, on which a browser enforces nothing itself. */
  admits({ headers: { origin, host } }: IncomingMessage): boolean {
    return origin === undefined || this.#lists(origin) || URL.parse(origin)?.host === host;
  }

  /** Sets the headers of any response, and returns whether the request's origin is allowed. */
  allow({ headers: { origin } }: IncomingMessage, response: ServerResponse): boolean {
    if (origin === undefined || !this.#lists(origin)) return false;
    response.setHeader("access-control-allow-origin", origin);
    response.setHeader("access-control-expose-headers", "etag, retry-after, x-request-id");
    return true;
  }

  preflight(request: IncomingMessage, response: ServerResponse): void {
    const { headers } = request;
    if (this.allow(request, response)) {
      response.setHeader("access-control-allow-methods", "GET, HEAD, POST");
      response.setHeader("access-control-allow-headers", headers["access-control-request-headers"] ?? "");
      response.setHeader("access-control-max-age", "7200");
      // Chrome asks this before a public page, such as Studio, may reach localhost.
      if (headers["access-control-request-private-network"]) {
        response.setHeader("access-control-allow-private-network", "true");
      }
    }
    response
      .writeHead(204, { allow: "GET, HEAD, POST, OPTIONS", vary: "origin, access-control-request-headers" })
      .end();
  }

  #lists(origin: string): boolean {
    return this.#origins.has(origin) || this.#origins.has("*");
  }
}
