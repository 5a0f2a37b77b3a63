import assert from "node:assert/strict";
import type { Hotboard } from "@hotboard/cli";
import { encodeCursor } from "@hotboard/subgraph-kit";
import { fetchData, fetchText } from "../load/request.ts";
import { type Cell, millisecondsOf, percentile, printTable } from "../report.ts";
import { USERS } from "../site/layout.ts";
import type { Suite } from "../suite.ts";
import { startHotboard } from "../systems/index.ts";

const SAMPLES = 50;
const REMOVED = 40;
const TARGET = "target { kind title body author { name } }";

const users = (filter: string): string => `{ users(first: 30, ${filter}) { nodes { name role ban { reason } } } }`;

/** The lists of moderators and members, with a report, an audit entry and a notification for every fourth article. */
const lists: Suite = async (run) => {
  const { env, layout, hotboard } = await run.site();
  const token = layout.token(0);
  await using stack = new AsyncDisposableStack();
  await removeRows(hotboard, layout.userId(0));
  stack.defer(() => removeRows(hotboard, layout.userId(0)));
  const count = await addRows(hotboard, layout.userId(0));
  const { url } = stack.use(await startHotboard(env));

  for (let n = 1; n <= REMOVED; n++) {
    const id = layout.articleId(Math.floor((layout.articles * n) / (REMOVED + 1)));
    const setRemoved = async (removed: boolean): Promise<void> => {
      const query = `mutation { setArticleRemoved(id: "${id}", removed: ${removed}, reason: "measured") }`;
      await fetchData(url, { query, token });
    };
    await setRemoved(true);
    stack.defer(() => setRemoved(false));
  }

  const queries = {
    "users, newest": users(""),
    "users, far down": users(`after: "${encodeCursor("users", layout.userId(100))}"`),
    "users, a prefix that all have": users('namePrefix: "회원"'),
    "users, a prefix of the oldest ninth": users('namePrefix: "회원1"'),
    "users, a rare prefix": users('namePrefix: "회원1234"'),
    "users, admins": users("role: ADMIN"),
    reports: `{ reports { nodes { reason reporter { name } ${TARGET} } } }`,
    auditLog: `{ auditLog { nodes { action actor { name } ${TARGET} } } }`,
    removedContent: "{ removedContent { nodes { kind title body author { name } } } }",
    notifications: "{ me { notifications { nodes { kind read article { title } comment { body } } } } }",
    unreadNotificationCount: "{ me { unreadNotificationCount } }",
  };
  const rows: Record<string, Cell>[] = [];
  for (const [name, query] of Object.entries(queries)) {
    assert.match(await fetchText(url, { query, token }), /"nodes":\[\{|Count":[1-9]/, name);
    const times: number[] = [];
    while (times.length < SAMPLES) times.push(await millisecondsOf(() => fetchText(url, { query, token })));
    rows.push({ List: name, "p50 ms": percentile(times, 0.5), "p95 ms": percentile(times, 0.95) });
  }
  const sizes = `${USERS.toLocaleString("en")} users; up to ${count.toLocaleString("en")} rows in each other list`;
  printTable(`One request at a time; ${sizes}`, rows);
};

/** Reports and entries get small ids, which no real row has. Every notification goes to the one user, unread. */
function addRows({ db }: Hotboard, userId: string): Promise<number> {
  return db.transaction(
    async (tx) => {
      const [added] = await tx.query<{ count: number }>(
        `WITH drawn AS (SELECT row_number() OVER () AS n, id FROM article.article WHERE hashint8(id) % 4 = 0),
         reported AS (
           INSERT INTO moderation.report (id, target_kind, target_id, reporter_id, reason, resolved)
           SELECT n, 'ARTICLE', id, $1, 'spam', n % 10 > 0 FROM drawn),
         audited AS (
           INSERT INTO core.audit_entry (id, actor_id, action, target_kind, target_id)
           SELECT n, $1, 'LOCK', 'ARTICLE', id FROM drawn),
         notified AS (
           INSERT INTO notification.notification (id, n, recipient_id, kind, cause_id, article_id, comment_id)
           SELECT core.next_id(), row_number() OVER (), $1, 'COMMENT', id, article_id, id FROM comment.comment
           LIMIT (SELECT count(*) FROM drawn) RETURNING n),
         counted AS (
           INSERT INTO notification.inbox (user_id, newest_n) SELECT $1, max(n) FROM notified
           ON CONFLICT (user_id) DO UPDATE SET newest_n = excluded.newest_n)
         SELECT count(*)::int FROM drawn`,
        [userId],
      );
      await tx.client.query("ANALYZE moderation.report, core.audit_entry, notification.notification");
      return added!.count;
    },
    { long: true },
  );
}

async function removeRows({ db }: Hotboard, userId: string): Promise<void> {
  const statement = `WITH reports AS (DELETE FROM moderation.report WHERE id < 1000000000),
    entries AS (DELETE FROM core.audit_entry WHERE id < 1000000000),
    inbox AS (DELETE FROM notification.inbox WHERE user_id = $1)
    DELETE FROM notification.notification WHERE recipient_id = $1`;
  await db.transaction((tx) => tx.query(statement, [userId]), { long: true });
}

export default lists;
