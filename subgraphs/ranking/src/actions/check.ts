import type { Queryable } from "@hotboard/prisma";
import { currentHour } from "../calendar.ts";
import type { Stores } from "../context.ts";
import type { Formula } from "../formula.ts";
import { parseList } from "../lists.ts";
import { risingSince } from "../stores/scores.ts";
import { readSet, readSetNames, SET_CAPACITY } from "../stores/sets.ts";
import { peekState } from "../stores/state.ts";
import { selectTop } from "../stores/top.ts";

const MOST_DIFFERENCES = 100;

export async function checkRankings(stores: Stores): Promise<string[]> {
  const ids = await stores.db.transaction((tx) => selectMisscored(tx, stores.formula), { long: true });
  return [
    ...ids.slice(0, MOST_DIFFERENCES).map(({ id }) => `article ${id}: its ranking score differs from its counts`),
    ...(ids.length > MOST_DIFFERENCES ? ["and more ranking scores"] : []),
    ...(await checkSets(stores)),
  ];
}

/**
 * Recomputes every score in SQL alone, sharing no code with the consumer. An article whose event is still in the
 * outbox is behind and not wrong, and so are rising points in the moments after their hour has lapsed.
 */
function selectMisscored(db: Queryable, { weights, halfLifeMs, timeZone }: Formula): Promise<{ id: string }[]> {
  return db.query(
    `WITH recent AS (
       SELECT article_id, sum(points) AS rising FROM (
         SELECT article_id, $1::float8 * count AS points FROM likes.article_hourly WHERE hour >= $4
         UNION ALL SELECT article_id, $2::float8 FROM comment.article_commenter WHERE first_at >= $4
         UNION ALL SELECT article_id, $3::float8 * count FROM views.article_hourly WHERE hour >= $4
       ) earned GROUP BY article_id
     ), truth AS (
       SELECT a.id, a.board_id, a.created_at, coalesce(r.rising, 0) AS rising,
         $1 * coalesce(l.count, 0) + $2 * coalesce(c.commenter_count, 0) + $3 * coalesce(v.ranked, 0) AS points
       FROM article.live_article a
       LEFT JOIN likes.article_total l ON l.article_id = a.id
       LEFT JOIN comment.article_total c ON c.article_id = a.id
       LEFT JOIN views.article_total v ON v.article_id = a.id
       LEFT JOIN recent r ON r.article_id = a.id
     )
     SELECT coalesce(t.id, s.article_id) AS id
     FROM truth t FULL JOIN ranking.score s ON s.article_id = t.id
     WHERE (
       (t.board_id, t.points) IS DISTINCT FROM (s.board_id, s.points)
       OR abs(date_part('epoch', t.created_at) * 1000 + $5::float8 * ln(1 + t.points) / ln(2) - s.trend) > 1
       -- PostgreSQL does not know every name that Node has for a zone; with one of those the day goes unchecked.
       OR (t.created_at AT TIME ZONE (SELECT name FROM pg_timezone_names WHERE name = $6 LIMIT 1))::date <> date '1970-01-01' + s.day
       OR (t.rising <> s.rising AND coalesce(s.rising_until > $7, true))
     ) AND NOT EXISTS (
       SELECT FROM core.outbox WHERE consumer LIKE 'ranking%' AND article_id = coalesce(t.id, s.article_id)
     )
     LIMIT ${MOST_DIFFERENCES + 1}`,
    [weights.like, weights.commenter, weights.view, risingSince(), halfLifeMs, timeZone, currentHour()],
  );
}

/** Sets that are missing or at another revision are not served, so only the others can be wrong. */
async function checkSets({ db, redis, formula }: Stores): Promise<string[]> {
  const differences: string[] = [];
  const { revision } = await peekState(db, formula);
  for (const name of await readSetNames(redis, revision)) {
    const agrees = await db.transaction(async (tx) => {
      const [held] = await tx.query<{ revision: string }>("SELECT revision FROM ranking.state FOR SHARE");
      const list = parseList(name);
      const set = await readSet(redis, list, SET_CAPACITY + 1);
      if (set?.revision !== held!.revision) return true;
      const top = await selectTop(tx, list, set.ids.length + (set.whole ? 1 : 0));
      return top.map(({ id }) => id).join() === set.ids.join();
    });
    if (!agrees) differences.push(`ranking ${name}: its set in Redis differs from the scores`);
  }
  return differences;
}
