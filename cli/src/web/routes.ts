import { existsSync, readFileSync } from "node:fs";
import type { Readable } from "node:stream";
import { fileURLToPath } from "node:url";
import type { Route, RouteCall } from "@hotboard/subgraph-kit";
import sirv from "sirv";
import type { Platform } from "../platform.ts";
import { contentSecurityPolicy, withHead } from "./document.ts";
import { findPage, type Page } from "./pages.ts";

const BUILD = new URL("../../../web/dist/", import.meta.url);
const YEAR_SECONDS = 365 * 86_400;

/** Serves the web app, after every domain's routes. */
export function createWebRoutes({ settings }: Platform): Route[] {
  const indexFile = new URL("index.html", BUILD);
  if (!existsSync(indexFile)) return [{ method: "GET", path: /^\/$/, handle: explainMissingBuild }];

  const template = readFileSync(indexFile, "utf8");
  const headers = {
    "content-type": "text/html; charset=utf-8",
    // It holds an article's title, which must not outlive the article.
    "cache-control": "no-cache",
    "content-security-policy": contentSecurityPolicy(settings, template),
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
  };

  function send({ response }: RouteCall, page: Page): void {
    const html = Buffer.from(withHead(template, page, settings));
    response.writeHead(page.status, { ...headers, "content-length": html.length }).end(html);
  }

  const pageRoute: Route = {
    method: "GET",
    // Leaves uploaded images to fail as images do.
    path: /^\/(?!images\/[\da-f]{32}$)/,
    async handle(call) {
      send(call, await findPage(call.url.pathname, call.query));
      return true;
    },
    // The app explains the outage to a reader, and the status does to a crawler.
    handleOutage: (call) => send(call, { status: 503, path: call.url.pathname }),
  };
  return [assetRoute(), pageRoute];
}

function assetRoute(): Route {
  const serve = sirv(fileURLToPath(BUILD), {
    brotli: true,
    gzip: true,
    // Each file's name holds a hash of its content.
    immutable: true,
    maxAge: YEAR_SECONDS,
  });
  return {
    method: "GET",
    path: /^\/assets\/[\w-]+\.\w+$/,
    static: true,
    async handle({ request, response }) {
      // sirv throws on a malformed range, and leaves the file open when a reader leaves early.
      delete request.headers.range;
      response.once("pipe", (file: Readable) => {
        file.once("error", () => response.destroy());
        response.once("close", () => file.destroy());
      });
      response.setHeader("x-content-type-options", "nosniff");
      serve(request, response);
      return true;
    },
  };
}

async function explainMissingBuild({ response }: RouteCall): Promise<boolean> {
  response.writeHead(503, { "content-type": "text/plain; charset=utf-8" });
  response.end("The web app is not built. Start Hotboard with `npm start`, which builds it. The API is at /graphql.\n");
  return true;
}
