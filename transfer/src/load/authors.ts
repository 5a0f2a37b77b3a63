import { randomInt } from "node:crypto";
import { fillSkeletons, insertUsers, isLegibleName, isReservedName, nameOf } from "@hotboard/account";
import { compose, countCodePoints, isBlank, limits } from "@hotboard/core";
import { batchesOf, createTable, execute, type Load } from "./load.ts";

interface NewAuthor {
  id: string;
  name: string | null;
  createdMs: string;
}

/**
 * Leaves each author of a new post in `post_author`, with the account that stands for them. `sharedKeys` says that a
 * key may mean the same person on every board. It does where the name is the same too, since two sources each have a
 * member 1; even then, an account that someone has claimed gains no other board's posts.
 */
export async function planAuthors(load: Load, sharedKeys: boolean): Promise<void> {
  await createTable(
    load,
    "post_author",
    `WITH writer AS (
       SELECT author_key AS key, min(author_name) AS name, min(created_ms) AS created_ms FROM (
         SELECT author_key, author_name, created_ms FROM new_article
         UNION ALL SELECT author_key, author_name, created_ms FROM new_comment
       ) post WHERE author_key IS NOT NULL GROUP BY 1
     ), profile AS (
       SELECT key, min(name) AS name, min(created_ms) AS created_ms FROM staged_author GROUP BY 1
     )
     SELECT key, digest, named_digest, coalesce(profile.name, writer.name) AS name,
       least(profile.created_ms, writer.created_ms) AS created_ms,
       coalesce(known.user_id, core.next_id()) AS user_id, known.user_id IS NULL AS is_new
     FROM writer LEFT JOIN profile USING (key) CROSS JOIN sha256(convert_to(key, 'UTF8')) digest
     CROSS JOIN sha256(digest || convert_to(CASE WHEN $2 THEN normalize(writer.name) END, 'UTF8')) named_digest
     LEFT JOIN LATERAL (
       SELECT user_id FROM transfer.imported_author earlier WHERE earlier.key = digest AND board_id = $1
         OR earlier.key = named_digest AND EXISTS (SELECT FROM account.user WHERE id = user_id AND password_hash IS NULL)
       ORDER BY earlier.key <> digest LIMIT 1
     ) known ON true`,
    [load.boardId, sharedKeys],
  );
  const { rows } = await load.tx.client.query("SELECT count(*)::int FROM post_author WHERE is_new");
  load.report.written.authors = rows[0].count;
}

export async function writeAuthors(load: Load): Promise<void> {
  await execute(
    load,
    `INSERT INTO transfer.imported_author (key, board_id, user_id)
     SELECT known_as, $1, user_id FROM post_author, unnest(ARRAY[digest, named_digest]) known_as
     WHERE known_as IS NOT NULL ON CONFLICT DO NOTHING`,
    [load.boardId],
  );
  // Earlier accounts are held against deletion until the commit. The posts of one that is gone have no author.
  await execute(
    load,
    `WITH held AS (
       SELECT id FROM account.member WHERE id IN (SELECT user_id FROM post_author WHERE NOT is_new) ORDER BY id FOR KEY SHARE
     )
     DELETE FROM post_author WHERE NOT is_new AND NOT EXISTS (SELECT FROM held WHERE id = user_id)`,
  );
  await fillSkeletons(load.tx);
  let renamed = 0;
  const select = `SELECT user_id AS id, name, created_ms AS "createdMs" FROM post_author WHERE is_new ORDER BY created_ms, key`;
  for await (const authors of batchesOf<NewAuthor>(load, select)) renamed += await insertAccounts(load, authors);
  if (renamed > 0) load.report.note(`Authors whose name was taken or not allowed here, and was changed: ${renamed}`);
}

/** Tries each author's own name, then that name with a number. Returns how many did not get their own. */
async function insertAccounts({ tx }: Load, authors: NewAuthor[]): Promise<number> {
  let renamed = 0;
  let waiting = authors;
  for (let attempt = 1; waiting.length > 0; attempt++) {
    // Counting up would take as many rounds as there are people with one name.
    const suffix = (): string =>
      attempt === 1 ? "" : `-${attempt < 6 ? attempt : randomInt(10, 10 ** Math.min(attempt - 3, 12))}`;
    const accounts = waiting.map(({ id, name: wanted, createdMs }) => {
      const name = allowedName(wanted ?? "", suffix());
      return { ...nameOf(name), id, createdMs, isOwn: name === wanted };
    });
    const inserted = new Set<string>(
      await insertUsers(
        tx,
        accounts.filter(({ name }) => !isReservedName(name)),
      ),
    );
    renamed += accounts.filter(({ id, isOwn }) => inserted.has(id) && !isOwn).length;
    waiting = waiting.filter(({ id }) => !inserted.has(id));
  }
  return renamed;
}

function allowedName(wanted: string, suffix: string): string {
  const visible = compose(
    wanted
      .replaceAll(/\s+/g, " ")
      .replaceAll(/[\p{Cc}\p{Bidi_Control}]/gu, "")
      .trim(),
  );
  const stem = isBlank(visible) ? "user" : visible;
  const name =
    [...stem]
      .slice(0, limits.name.max - suffix.length)
      .join("")
      .trimEnd() + suffix;
  return countCodePoints(name) >= limits.name.min && isLegibleName(name) ? name : allowedName(wanted, "-1");
}
