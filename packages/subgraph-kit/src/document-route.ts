import { hash } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { HotboardError, quote, type Settings } from "@hotboard/core";
import type { Route, RouteCall } from "./domain.ts";

const HOST = /^([\w.-]{1,253}|\[[\da-f:.]+\])(:\d+)?$/i;

export interface DocumentSpec {
  path: RegExp;
  mediaType: string;
  /** `origin` begins each absolute address, and `groups` are those of `path`. Null if there is no such document. */
  write(origin: string, groups: string[], query: RouteCall["query"]): string | null | Promise<string | null>;
}

/**
 * Serves a document that is the same for everyone, such as a feed. A cache must ask before each use, so that removed
 * text is never served from one. There is no Last-Modified, because a removal leaves no date behind.
 */
export function documentRoute({ publicUrl }: Pick<Settings, "publicUrl">, spec: DocumentSpec): Route {
  // What is made from one caller's headers must not be kept for another.
  const cacheControl = publicUrl ? "no-cache" : "private, no-cache";
  return {
    method: "GET",
    path: spec.path,
    async handle({ request, response, url, query }) {
      const text = await spec.write(publicUrl ?? originOf(request), spec.path.exec(url.pathname)!.slice(1), query);
      if (text === null) throw new HotboardError("NOT_FOUND", `There is nothing at ${quote(url.pathname)}.`);

      const body = Buffer.from(text);
      const headers = { "cache-control": cacheControl, etag: `"${hash("sha256", body, "base64url")}"` };
      const held = request.headers["if-none-match"];
      if (held === "*" || held?.includes(headers.etag)) {
        response.writeHead(304, headers).end();
        return true;
      }
      response.writeHead(200, {
        ...headers,
        "content-type": `${spec.mediaType}; charset=utf-8`,
        "content-length": body.length,
        "content-security-policy": "default-src 'none'",
      });
      response.end(body);
      return true;
    },
  };
}

function originOf({ headers: { host = "", "x-forwarded-proto": scheme } }: IncomingMessage): string {
  const url = HOST.test(host) && URL.parse(`${/^https\b/i.test(String(scheme)) ? "https" : "http"}://${host}`);
  if (url) return url.origin;
  throw new HotboardError("BAD_USER_INPUT", `The Host header must name a host; received ${quote(host)}.`);
}
