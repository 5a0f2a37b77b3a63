import { notFound, ReadScope } from "@hotboard/core";
import type { Route } from "@hotboard/subgraph-kit";
import type { ImageDeps } from "../context.ts";
import { createSendImage } from "../send.ts";
import { visibleImageCache } from "../stores/images.ts";

const HEADERS = {
  // Caches keep the bytes but ask each time, which is how a removal reaches them.
  "cache-control": "public, no-cache",
  "x-content-type-options": "nosniff",
  "content-security-policy": "default-src 'none'; sandbox",
  "cross-origin-resource-policy": "cross-origin",
};

export function serveImage(deps: ImageDeps): Route["handle"] {
  const visible = visibleImageCache(deps.db, deps.caches);
  const send = createSendImage(deps);
  return async (call) => {
    const { request, response, url } = call;
    const id = /^\/images\/([\da-f]{32})$/.exec(url.pathname)?.[1];
    const image = id && (await visible.get(id, new ReadScope()));
    if (!image) throw notFound("id", "image");
    const etag = `"${image.id}"`;
    if (request.headers["if-none-match"]?.includes(etag)) {
      response.writeHead(304, { ...HEADERS, etag }).end();
      return true;
    }
    const headers = { ...HEADERS, etag, "content-type": `image/${image.format}`, "content-length": image.length };
    if (request.method === "HEAD") response.writeHead(200, headers).end();
    else await send(call, image, headers);
    return true;
  };
}
