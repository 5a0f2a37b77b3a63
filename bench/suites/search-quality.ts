import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { seedNewSite } from "@hotboard/cli";
import { nextIds } from "@hotboard/prisma";
import { type Cell, printTable } from "../report.ts";
import { buildIndex } from "../search/indexing.ts";
import { autoRag, ndcgAt10, petitions, type RelevanceSet } from "../search/relevance.ts";
import { idsOf, search } from "../search/requests.ts";
import { openStores } from "../site/open.ts";
import type { Suite } from "../suite.ts";
import { startHotboard } from "../systems/index.ts";

const AUTORAG_TARGET = 0.94;

/** Each passage is the body of an article whose title says nothing, on a site of its own. */
async function meanNdcg({ passages, questions }: RelevanceSet): Promise<number> {
  await using stack = new AsyncDisposableStack();
  const dir = stack.adopt(await mkdtemp(join(tmpdir(), "hotboard-search-")), (path) => rm(path, { recursive: true }));
  const { env, hotboard } = await openStores(dir, stack);
  await seedNewSite(hotboard);
  const ids: string[] = await nextIds(hotboard.db, passages.size);
  await hotboard.db.query(
    `INSERT INTO article.article (id, board_id, title, body, created_at)
     SELECT id, (SELECT id FROM article.board), '-', body, now() FROM unnest($1::bigint[], $2::text[]) passage (id, body)`,
    [ids, [...passages.values()]],
  );
  await buildIndex(env);
  const { url } = stack.use(await startHotboard(env));

  const passageOf = new Map([...passages.keys()].map((name, i) => [ids[i], name]));
  let sum = 0;
  for (const { query, relevant } of questions) {
    sum += ndcgAt10(
      idsOf(await search(url, query, "RELEVANCE")).map((id) => passageOf.get(id)!),
      relevant,
    );
  }
  return sum / questions.length;
}

const suite: Suite = async ({ wants }) => {
  const dataDir = process.env.HOTBOARD_TEST_DATA;
  if (!dataDir) return console.log("Skipped: set HOTBOARD_TEST_DATA to the folder that holds korean/autorag-*.jsonl.");
  const rows: Record<string, Cell>[] = [];
  for (const [name, read] of Object.entries({ AutoRAG: autoRag, Petitions: petitions })) {
    if (!wants(name)) continue;
    const set = read(dataDir);
    const ndcg = await meanNdcg(set);
    rows.push({
      Set: name,
      Passages: set.passages.size,
      Queries: set.questions.length,
      "nDCG@10": ndcg,
      Target: read === autoRag ? `${ndcg >= AUTORAG_TARGET ? "meets" : "MISSES"} ${AUTORAG_TARGET}` : "",
    });
  }
  printTable("Relevance through the API, on the PostgreSQL engine", rows);
};

export default suite;
