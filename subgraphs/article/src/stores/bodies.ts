import type { Cache, Caches } from "@hotboard/cache";
import { type ArticleId, tags } from "@hotboard/core";
import type { Queryable } from "@hotboard/prisma";
import type { Markdown } from "@hotboard/text";

type BodyCache = Cache<ArticleId, string>;

/** HTML is rendered on reading, never stored, so a stricter sanitiser or a changed setting reaches old posts too. */
export function bodyCaches(
  db: Queryable,
  caches: Caches,
  markdown: Markdown,
): Record<"bodies" | "htmlBodies" | "excerpts", BodyCache> {
  const cacheOf = (name: string, maxMegabytes: number, render: (body: string) => Promise<string>): BodyCache =>
    caches({
      name,
      lifetime: "content",
      maxMegabytes,
      tags: (id) => [tags.article(id)],
      async load(ids) {
        const rows = await db.query<{ id: ArticleId; body: string }>(
          "SELECT id, body FROM article.live_article WHERE id = ANY($1)",
          [ids],
        );
        return new Map(await Promise.all(rows.map(async ({ id, body }) => [id, await render(body)] as const)));
      },
    });
  return {
    bodies: cacheOf("article-body", 8, async (body) => body),
    htmlBodies: cacheOf("article-html", 12, (body) => markdown.html(body)),
    excerpts: cacheOf("article-excerpt", 4, (body) => markdown.excerpt(body)),
  };
}
