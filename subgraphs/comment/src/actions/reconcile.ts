import { type ArticleId } from "@hotboard/core";
import { appendEvent, type Database } from "@hotboard/prisma";
import type { Progress } from "@hotboard/subgraph-kit";
import { recountThreads, selectMiscounted } from "../stores/derived.ts";

const ARTICLES_AT_ONCE = 500;
const BATCHES_PER_RUN = 10;

interface Batch {
  ids: ArticleId[];
  miscounted: ArticleId[];
}

async function* compareArticles(db: Database, after = "0"): AsyncGenerator<Batch> {
  for (;;) {
    const rows = await db.query<{ id: ArticleId }>(
      `SELECT id FROM article.any_article WHERE id > $1 ORDER BY id LIMIT ${ARTICLES_AT_ONCE}`,
      [after],
    );
    if (rows.length === 0) return;
    const ids = rows.map(({ id }) => id);
    yield { ids, miscounted: await db.transaction((tx) => selectMiscounted(tx, ids), { long: true }) };
    after = ids.at(-1)!;
  }
}

/** Rankings are made from these counters. They must be told, unless they are about to be rebuilt too. */
async function repair(db: Database, articleIds: ArticleId[], { announce }: { announce: boolean }): Promise<void> {
  if (articleIds.length === 0) return;
  await db.transaction(
    async (tx) => {
      await recountThreads(tx, articleIds);
      for (const articleId of articleIds) {
        if (announce) appendEvent(tx, { type: "article.edited", articleId });
      }
    },
    { long: true },
  );
}

export async function checkThreads(db: Database): Promise<string[]> {
  const differences: string[] = [];
  for await (const { miscounted } of compareArticles(db)) {
    differences.push(...miscounted.map((id) => `article ${id}: its comment counters differ from its comments`));
  }
  return differences;
}

export async function rebuildThreads(db: Database, progress: Progress): Promise<void> {
  const [articles] = await db.transaction(
    (tx) => tx.query<{ total: number }>("SELECT count(*)::int AS total FROM article.any_article"),
    { long: true },
  );
  let done = 0;
  for await (const { ids, miscounted } of compareArticles(db)) {
    await repair(db, miscounted, { announce: false });
    done += ids.length;
    progress(done, Math.max(done, articles!.total));
  }
}

/** Each run takes up where the last one stopped, and the one after the newest article starts again at the oldest. */
export async function reconcileThreads(db: Database): Promise<void> {
  const position = db.orm.comment.Reconciliation.where({ singleton: true });
  let batches = 0;
  for await (const { ids, miscounted } of compareArticles(db, String((await position.first())!.articleId))) {
    await repair(db, miscounted, { announce: true });
    if (++batches < BATCHES_PER_RUN) continue;
    await position.updateAndCount({ articleId: BigInt(ids.at(-1)!) });
    return;
  }
  await position.updateAndCount({ articleId: 0n });
}
