import { type BoardId, isId, type Settings } from "@hotboard/core";
import type { Reader } from "@hotboard/prisma";
import { documentRoute, escapeXml, type Route, XML_DECLARATION } from "@hotboard/subgraph-kit";
import { selectBoardSlugs, selectSitemapArticles, selectSitemaps } from "../stores/sitemaps.ts";

const ENTRY_OF = { sitemapindex: "sitemap", urlset: "url" };

/** All are at the root, because a sitemap may list only what is under its own folder. */
export function sitemapRoutes(db: Reader, settings: Pick<Settings, "publicUrl">): Route[] {
  const route = (path: RegExp, root: keyof typeof ENTRY_OF, list: (groups: string[]) => Promise<string[]>): Route =>
    documentRoute(settings, {
      path,
      mediaType: "application/xml",
      async write(origin, groups) {
        const paths = await list(groups);
        if (paths.length === 0) return null;
        const tag = ENTRY_OF[root];
        const entries = paths.map((listed) => `<${tag}><loc>${escapeXml(origin + listed)}</loc></${tag}>\n`);
        return `${XML_DECLARATION}<${root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n${entries.join("")}</${root}>\n`;
      },
    });

  return [
    route(/^\/sitemap\.xml$/, "sitemapindex", async () => [
      "/sitemap-boards.xml",
      ...(await selectSitemaps(db)).map(({ boardId, fromId }) => `/sitemap-${boardId}-${fromId}.xml`),
    ]),
    route(/^\/sitemap-boards\.xml$/, "urlset", async () => [
      "/",
      ...(await selectBoardSlugs(db)).map((slug) => `/boards/${encodeURIComponent(slug)}`),
    ]),
    route(/^\/sitemap-(\d+)-(\d+)\.xml$/, "urlset", async ([boardId = "", fromId = ""]) => {
      if (!isId(boardId) || !(fromId === "0" || isId(fromId))) return [];
      const ids = await selectSitemapArticles(db, { boardId: boardId as BoardId, fromId });
      return ids.map((id) => `/articles/${id}`);
    }),
  ];
}
