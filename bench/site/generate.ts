import { hash } from "node:crypto";
import { fillSkeletons } from "@hotboard/account";
import { insertBoard } from "@hotboard/article";
import { type Hotboard, seedNewSite } from "@hotboard/cli";
import { commentPath } from "@hotboard/comment";
import type { CommentId } from "@hotboard/core";
import type { Transaction } from "@hotboard/prisma";
import { nameKey } from "@hotboard/text";
import { Random } from "../random.ts";
import { timed } from "../report.ts";
import { copyInto } from "./copy.ts";
import { KoreanText } from "./korean-text.ts";
import { BOARDS, type Layout, POPULAR, USERS } from "./layout.ts";

/** A site's text is always the same, so that it can be kept between runs. What a run asks of it is drawn afresh. */
export const TEXT_SEED = 1;
/** Raise it when the generated rows change, so that the sites of earlier runs are not used. */
export const GENERATOR_VERSION = 2;

const oneLine = (text: string): string => text.replaceAll("\n", "\\n");
const iso = (epochMs: number): string => new Date(epochMs).toISOString();

/** Writes the rows that are the truth, and has the product derive the rest. The search index is left to its suite. */
export async function generateSite(hotboard: Hotboard, layout: Layout): Promise<void> {
  const random = new Random(TEXT_SEED);
  const text = new KoreanText(random);
  const author = (): string => layout.userId(1 + Math.floor(random.fraction() ** 3 * (USERS - 1)));
  const step = (label: string, work: (tx: Transaction) => Promise<unknown>): Promise<unknown> =>
    timed(label, () =>
      hotboard.db.transaction(
        async (tx) => {
          await tx.client.query("SET LOCAL maintenance_work_mem = '1GB'");
          await work(tx);
        },
        { long: true },
      ),
    );

  await seedNewSite(hotboard);
  for (const slug of BOARDS) await hotboard.db.transaction((tx) => insertBoard(tx, { slug, name: slug }));
  const boards = await hotboard.db.query<{ id: string; slug: string }>("SELECT id, slug FROM article.board");
  const boardIds = new Map(boards.map(({ id, slug }) => [slug, id]));

  function* articles(): Generator<string> {
    for (let age = layout.articles - 1; age >= 0; age--) {
      const [board, body] = [boardIds.get(layout.board(age)), oneLine(text.body())];
      yield `${layout.articleId(age)}\t${board}\t${author()}\t${text.title()}\t${body}\t${iso(layout.articleTime(age))}`;
    }
  }

  function* comments(): Generator<string> {
    for (let age = layout.articles - 1; age >= 0; age--) {
      let parent: { id: string; path: Buffer } | undefined;
      for (let n = 1, count = layout.commentCount(age); n <= count; n++) {
        const articleId = layout.articleId(age);
        const id = String(BigInt(articleId) + BigInt(n)) as CommentId;
        if (random.below(3) > 0) parent = undefined;
        const path = commentPath(parent?.path ?? null, id);
        const at = iso(layout.articleTime(age));
        yield `${id}\t${articleId}\t${parent?.id ?? "\\N"}\t\\\\x${path.toString("hex")}\t${author()}\t${oneLine(text.comment())}\t${at}`;
        parent = { id, path };
      }
    }
  }

  function* likes(): Generator<string> {
    for (let age = layout.articles - 1; age >= 0; age--) {
      const count = age < POPULAR ? 1 + Math.floor(3000 / (age + 3)) + random.below(20) : random.below(8) === 0 ? 2 : 0;
      for (let n = 0, first = random.below(POPULAR); n < count; n++) {
        yield `${layout.articleId(age)}\t${layout.userId(first + n * 7)}\t${iso(layout.articleTime(age))}`;
      }
    }
  }

  const users = Array.from({ length: USERS }, (_, n) => n);
  await step("users", async (tx) => {
    const user = (n: number): string =>
      [layout.userId(n), layout.userName(n), nameKey(layout.userName(n)), n === 0 ? "ADMIN" : "MEMBER"].join("\t");
    const session = (n: number): string =>
      `${hash("sha256", layout.token(n), "base64url")}\t${layout.userId(n)}\t2100-01-01`;
    await copyInto(tx, "account.user", "id, name, name_key, role", users.map(user));
    await fillSkeletons(tx);
    await copyInto(tx, "account.session", "id, user_id, expires_at", users.map(session));
  });
  await step("articles", (tx) =>
    copyInto(tx, "article.article", "id, board_id, author_id, title, body, created_at", articles()),
  );
  await step("pins", (tx) =>
    tx.query(
      `UPDATE article.article SET pinned = true WHERE id IN (
         SELECT oldest.id FROM article.board b,
           LATERAL (SELECT id FROM article.live_article WHERE board_id = b.id ORDER BY id LIMIT 2) oldest)`,
    ),
  );
  await step("comments", (tx) =>
    copyInto(tx, "comment.comment", "id, article_id, parent_id, path, author_id, body, created_at", comments()),
  );
  await step("likes", (tx) => copyInto(tx, "likes.article_like", "article_id, user_id, created_at", likes()));
  await step("views", (tx) =>
    tx.query(
      "INSERT INTO views.article_count (article_id, count) SELECT id, 1 + abs(hashint8(id) % 400) FROM article.article ORDER BY id",
    ),
  );
  await vacuum(hotboard);
  for (const { name, rebuild } of hotboard.domains.all) {
    if (rebuild && name !== "search") await timed(`rebuild ${name}`, () => rebuild(() => {}));
  }
  await vacuum(hotboard);
}

/** As autovacuum would have left a site that grew over two years. */
export async function vacuum({ db }: Pick<Hotboard, "db">): Promise<void> {
  const client = await db.pool.connect();
  try {
    await client.query("SET statement_timeout = 0");
    await timed("vacuum", () => client.query("VACUUM (ANALYZE)"));
    await client.query("CHECKPOINT");
  } finally {
    client.release(true);
  }
}
