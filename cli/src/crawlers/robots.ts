import type { Settings } from "@hotboard/core";
import { documentRoute, type Route } from "@hotboard/subgraph-kit";

// A rule matches by prefix, and a bare "/search" would also hide an imported article's old path, "/search-tips".
const exactly = (path: string): string[] => [`${path}$`, `${path}?`, `${path}/`];

/** The API stays open, because a crawler that runs the app needs it to see a page. */
const DISALLOWED = [...["/search", "/sign-in", "/sign-up"].flatMap(exactly), "/boards/*/write", "/articles/*/edit"];

export function robotsRoute(settings: Settings): Route {
  const rules = DISALLOWED.map((path) => `Disallow: ${path}\n`).join("");
  const route = documentRoute(settings, {
    path: /^\/robots\.txt$/,
    mediaType: "text/plain",
    write: (origin) => `User-agent: *\n${rules}\nSitemap: ${origin}/sitemap.xml\n`,
  });
  return { ...route, static: true };
}
