import { type ApplyBatch, compareIds, type UserId } from "@hotboard/core";
import type { Queryable } from "@hotboard/prisma";
import type { Kind } from "../kinds.ts";

/** Which of these has the user liked? */
export interface Question {
  userId: UserId;
  ids: readonly string[];
}

/**
 * Answers many viewers with one statement. The ids on a page lie close together and most viewers have liked none,
 * so one index probe for a like within their span usually saves a probe for each. Those are a subquery: given
 * `= ANY`, the planner may read all of a member's likes instead.
 */
export function selectLiked(db: Queryable, kind: Kind): ApplyBatch<Question, boolean[]> {
  const statement = `
    SELECT n::int, ARRAY(
      SELECT id FROM unnest(q.ids::bigint[]) id
      WHERE (SELECT true FROM likes.${kind}_like WHERE user_id = q.user_id AND ${kind}_id = id)
    ) AS liked
    FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::text[]) WITH ORDINALITY q (user_id, low, high, ids, n)
    WHERE (
      SELECT (user_id, ${kind}_id) <= (q.user_id, q.high) FROM likes.${kind}_like
      WHERE (user_id, ${kind}_id) >= (q.user_id, q.low) ORDER BY user_id, ${kind}_id LIMIT 1
    )`;
  return async (questions) => {
    const sorted = questions.map(({ ids }) => ids.toSorted(compareIds));
    const rows = await db.query<{ n: number; liked: string[] }>(statement, [
      questions.map(({ userId }) => userId),
      sorted.map((ids) => ids[0]),
      sorted.map((ids) => ids.at(-1)),
      sorted.map((ids) => `{${ids.join(",")}}`),
    ]);
    const answers = new Map(rows.map(({ n, liked }) => [n - 1, new Set(liked)]));
    return questions.map(({ ids }, i) => ids.map((id) => answers.get(i)?.has(id) ?? false));
  };
}
