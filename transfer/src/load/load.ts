import type { BoardId } from "@hotboard/core";
import type { Transaction } from "@hotboard/prisma";
import type { Place, Subject } from "../entries.ts";
import type { Report } from "../report.ts";

/** What every step of one import is handed. */
export interface Load {
  tx: Transaction;
  boardId: BoardId;
  report: Report;
  /** The date of a post that has none. */
  startedAt: number;
  signal?: AbortSignal | undefined;
}

/** Runs statements that are planned afresh, since staged tables differ so much in size. Returns the rows changed. */
export async function execute({ tx, signal }: Load, statement: string, values?: unknown[]): Promise<number> {
  signal?.throwIfAborted();
  return (await tx.client.query(statement, values)).rowCount ?? 0;
}

/** A temporary table, with the statistics that later joins need. Returns its number of rows. */
export async function createTable(load: Load, name: string, select: string, values?: unknown[]): Promise<number> {
  const rows = await execute(load, `CREATE TEMP TABLE ${name} ON COMMIT DROP AS ${select}`, values);
  await execute(load, `ANALYZE ${name}`);
  return rows;
}

/** A statement's rows, a few at a time. Other statements may run between two batches. */
export async function* batchesOf<Row>(load: Load, select: string, size = 10_000): AsyncGenerator<Row[]> {
  await execute(load, `DECLARE batches NO SCROLL CURSOR FOR ${select}`);
  for (;;) {
    load.signal?.throwIfAborted();
    const { rows } = await load.tx.client.query(`FETCH ${size} FROM batches`);
    if (rows.length === 0) break;
    yield rows;
  }
  await execute(load, "CLOSE batches");
}

/** Why a staged post is not written. */
const VERDICTS = {
  imported: { reason: "already imported" },
  matched: { reason: "the board already has an article at that address, which takes the comments" },
  hidden: { reason: "its page was a preview, private or for members only" },
  unpublished: { reason: "its page is not among the blog's published posts" },
  empty: { reason: "it has no text and no comments, as the page of a draft would" },
  withheld: { reason: "its post was skipped" },
  duplicate: { reason: "an earlier row has the same id", fault: "" },
  clash: { reason: "an earlier import gave that id to an article with another date; use another board", fault: "" },
  homeless: { reason: "its article is not on this board", fault: "" },
} as const;

export type Verdict = keyof typeof VERDICTS;

/** `select` gives the `file`, `row` and `verdict` of each post that has one. */
export async function reportVerdicts(load: Load, subject: Subject, select: string): Promise<void> {
  for await (const rows of batchesOf<Place & { verdict: Verdict }>(load, select)) {
    for (const { verdict, ...place } of rows) {
      load.report.skip({ kind: "skipped", subject, ...place, ...VERDICTS[verdict] });
      if (verdict === "imported" || verdict === "matched") load.report.repeats++;
    }
  }
}

export async function reportNotes(load: Load, text: string, select: string): Promise<void> {
  for await (const places of batchesOf<Place>(load, select)) for (const place of places) load.report.note(text, place);
}
