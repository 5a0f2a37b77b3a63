import type { Platform } from "@hotboard/cli";
import type { ArticleId } from "@hotboard/core";
import type { ViewStore } from "@hotboard/view";

/** The window in Redis, then one statement per view. It does less than Hotboard: no ranking hears of these views. */
export function updatePerView({ db, redis, settings }: Platform): ViewStore {
  return {
    async record({ articleId, reader }) {
      if (!(await redis.client.set(`seen:${reader}`, 1, "EX", settings.viewWindowSeconds, "NX"))) return false;
      await db.query(
        `INSERT INTO views.article_count AS c (article_id, count) VALUES ($1, 1)
         ON CONFLICT (article_id) DO UPDATE SET count = c.count + 1`,
        [articleId],
      );
      return true;
    },
    async counts(ids) {
      const rows = await db.query<{ id: ArticleId; count: number }>(
        "SELECT article_id AS id, count::float8 FROM views.article_count WHERE article_id = ANY($1)",
        [ids],
      );
      return new Map(rows.map(({ id, count }) => [id, count]));
    },
  };
}
