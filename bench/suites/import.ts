import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createReadStream, createWriteStream } from "node:fs";
import { mkdtemp, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream/promises";
import { appendEventsFrom, type Database, type Transaction } from "@hotboard/prisma";
import { from, to } from "pg-copy-streams";
import { Random } from "../random.ts";
import { type Cell, millisecondsOf, printTable, verdict } from "../report.ts";
import { KoreanText } from "../site/korean-text.ts";
import { openStores } from "../site/open.ts";
import type { Suite } from "../suite.ts";
import { HOTBOARD, megabytesOf } from "../systems/process.ts";

type Format = "csv" | "jsonl";

/** What an import of articles fills. */
const TABLES = [
  "account.user",
  "transfer.imported_author",
  "article.article",
  "article.source",
  "article.old_address",
  "likes.article_count",
  "views.article_count",
  "core.outbox",
];
const TEN_YEARS_MS = 10 * 365 * 86_400_000;

/** A Korean board's table, with one author for every 20 articles and dates that name no zone. */
function* lines(format: Format, articles: number): Generator<string> {
  const random = new Random(1);
  const text = new KoreanText(random);
  if (format === "csv") yield "id,url,title,body,author,createdAt,likes,views\n";
  for (let id = 1; id <= articles; id++) {
    const createdAt = new Date(Date.UTC(2014, 0) + (id / articles) * TEN_YEARS_MS).toISOString();
    const row = {
      id,
      url: `https://old.example/bbs/board.php?bo_table=free&wr_id=${id}`,
      title: text.title(),
      body: text.body(),
      author: `회원${Math.floor((random.fraction() ** 3 * articles) / 20)}`,
      createdAt: createdAt.slice(0, 19).replace("T", " "),
      likes: random.below(4),
      views: 1 + random.below(500),
    };
    const cell = (value: string | number): string => `"${String(value).replaceAll('"', '""')}"`;
    yield `${format === "csv" ? Object.values(row).map(cell).join(",") : JSON.stringify(row)}\n`;
  }
}

/** Times the command from its start until it says that the posts are in, and then each domain that catches up. */
async function runImport(env: Record<string, string>, format: Format, file: string, toTheEnd: boolean) {
  const startedAt = performance.now();
  const command = spawn(process.execPath, [HOTBOARD, "import", format, file, "--board", "free"], {
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  let errors = "";
  command.stderr.on("data", (text) => (errors += text));
  const exited = once(command, "exit");
  const result = { seconds: 0, megabytes: 0, afterwards: {} as Record<string, Cell> };
  const watch = (): void =>
    void Promise.try(() => (result.megabytes = megabytesOf([command.pid!], "VmHWM"))).catch(() => {});
  using _ = setInterval(watch, 100);
  for await (const line of createInterface(command.stdout)) {
    if (line.startsWith("Imported into")) {
      result.seconds = (performance.now() - startedAt) / 1000;
      if (!toTheEnd) command.kill();
    }
    const [, domain, seconds] = /^Updated (ranking|search) in ([\d.]+) s/.exec(line) ?? [];
    if (domain) result.afterwards[`Then ${domain}, s`] = Number(seconds);
  }
  const [code] = await exited;
  assert.ok(result.seconds > 0 && (code === 0 || !toTheEnd), errors);
  return result;
}

/** Writes out the rows that the import made, empties their tables, and times `COPY` putting each back. */
async function bareCopySeconds(db: Database, folder: string): Promise<Map<string, number>> {
  const long = { long: true };
  await db.transaction(async (tx) => {
    // The import's events have been handled since.
    await tx.client.query("TRUNCATE core.outbox");
    const everyArticle = "SELECT id AS article_id, NULL::bigint AS comment_id FROM article.article ORDER BY id";
    await appendEventsFrom(tx, "article.imported", everyArticle, []);
    for (const table of TABLES) {
      await pipeline(tx.client.query(to(`COPY ${table} TO STDOUT`)), createWriteStream(join(folder, table)));
    }
    await tx.client.query(`TRUNCATE ${TABLES} CASCADE`);
  }, long);
  await db.transaction(({ client }) => client.query("CHECKPOINT"), long);
  const seconds = new Map<string, number>();
  for (const table of TABLES) {
    const copy = ({ client }: Transaction): Promise<void> =>
      pipeline(createReadStream(join(folder, table)), client.query(from(`COPY ${table} FROM STDIN`)));
    seconds.set(table, (await millisecondsOf(() => db.transaction(copy, long))) / 1000);
  }
  return seconds;
}

async function measure(format: Format, articles: number): Promise<Record<string, Cell>> {
  await using stack = new AsyncDisposableStack();
  const folder = stack.adopt(await mkdtemp(join(tmpdir(), "hotboard-import-")), (path) =>
    rm(path, { recursive: true }),
  );
  const { env, hotboard } = await openStores(join(folder, "site"), stack);
  const file = join(folder, `articles.${format}`);
  await pipeline(lines(format, articles), createWriteStream(file));

  // Ranking and indexing do not depend on the format, so they are timed for one.
  const { seconds, megabytes, afterwards } = await runImport(env, format, file, format === "csv");
  const [stored] = await hotboard.db.query(
    "SELECT count(*)::int AS articles, count(DISTINCT author_id) > 1 AS authored FROM article.live_article",
  );
  assert.deepEqual(stored, { articles, authored: true });
  const copies = await bareCopySeconds(hotboard.db, folder);
  const baseline = copies.values().reduce((sum, one) => sum + one);
  return {
    Format: format,
    Articles: articles,
    "File MB": (await stat(file)).size / 2 ** 20,
    "Import, s": seconds,
    "µs per article": (seconds / articles) * 1e6,
    "Peak MB": megabytes,
    "Bare COPY, s": baseline,
    "Of which outbox, s": copies.get("core.outbox")!,
    "Speed against COPY": verdict(baseline / seconds, 0.333),
    ...afterwards,
  };
}

const importSuite: Suite = async (run) => {
  const rows: Record<string, Cell>[] = [];
  for (const format of (["csv", "jsonl"] as const).filter((name) => run.wants(name))) {
    for (const articles of [Math.ceil(run.articles / 10), run.articles]) rows.push(await measure(format, articles));
  }
  printTable("hotboard import into an empty site, the command's start-up included", rows);
};

export default importSuite;
