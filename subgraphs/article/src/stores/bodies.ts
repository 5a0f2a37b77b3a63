import type { Cache, Caches } from "@hotboard/cache";
import { type ArticleId, tags } from "@hotboard/core";
import type { Queryable } from "@hotboard/prisma";
import type { BodyFormat, Markdown } from "@hotboard/text";

interface BodyRow {
  id: ArticleId;
  body: string;
  format: BodyFormat;
}

interface BodyCaches {
  bodies: Cache<ArticleId, BodyRow>;
  htmlBodies: Cache<ArticleId, string>;
  excerpts: Cache<ArticleId, string>;
}

/** HTML is rendered on reading, never stored, so a new rule or a changed setting reaches old posts too. */
export function bodyCaches(db: Queryable, caches: Caches, markdown: Markdown): BodyCaches {
  const cacheOf = <Value>(
    name: string,
    maxMegabytes: number,
    render: (row: BodyRow) => Promise<Value>,
  ): Cache<ArticleId, Value> =>
    caches({
      name,
      maxMegabytes,
      tags: (id) => [tags.article(id)],
      async load(ids) {
        const rows = await db.query<BodyRow>("SELECT id, body, format FROM article.live_article WHERE id = ANY($1)", [
          ids,
        ]);
        return new Map(await Promise.all(rows.map(async (row) => [row.id, await render(row)] as const)));
      },
    });
  return {
    bodies: cacheOf("article-body", 8, async (row) => row),
    htmlBodies: cacheOf("article-html", 4, ({ id, body, format }) => markdown.html(body, format, `a${id}`)),
    excerpts: cacheOf("article-excerpt", 4, ({ body, format }) => markdown.excerpt(body, format)),
  };
}
