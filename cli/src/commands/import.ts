import type { Transaction } from "@hotboard/prisma";
import type { Consumer } from "@hotboard/subgraph-kit";
import { type ImportOptions, importPosts } from "@hotboard/transfer";
import { drain } from "@hotboard/workers";
import type { Hotboard } from "../hotboard.ts";
import { showProgress } from "../progress.ts";
import { withSite } from "../with-site.ts";

const secondsSince = (start: number): string => `${((performance.now() - start) / 1000).toFixed(1)} s`;

export function importIntoBoard(options: ImportOptions): Promise<void> {
  return withSite(
    async (hotboard, signal) => {
      const startedAt = performance.now();
      const report = await importPosts(hotboard, { ...options, signal, showProgress });
      if (report.failed) {
        console.log(`${report}`);
        throw new Error("No row could be imported, so nothing was written.");
      }
      if (options.dryRun) return console.log(`Dry run for the board ${options.board}: nothing was written.\n${report}`);
      console.log(`Imported into the board ${options.board} in ${secondsSince(startedAt)}.\n${report}`);

      const announce = (domain: string, since: number): void =>
        console.log(`Updated ${domain} in ${secondsSince(since)}.`);
      await catchUp(hotboard, signal, announce).catch((cause) => {
        throw new Error(
          `The posts are in, and the server will rank and index them. Doing so now failed: ${cause.message}`,
          { cause },
        );
      });
    },
    { create: true },
  );
}

/** Hands every consumer what is in the outbox, beside any workers that are running. */
export async function catchUp(
  hotboard: Hotboard,
  signal?: AbortSignal,
  onUpdated?: (domain: string, since: number) => void,
): Promise<void> {
  for (const { name, consumers = [] } of hotboard.domains.all) {
    const startedAt = performance.now();
    let events = 0;
    for (const consumer of consumers) events += await drainBacklog(hotboard, consumer, `Updating ${name}`, signal);
    if (events > 0) onUpdated?.(name, startedAt);
  }
}

/** Returns how many events were waiting. */
async function drainBacklog(
  { db, log }: Hotboard,
  consumer: Consumer<Transaction>,
  label: string,
  signal?: AbortSignal,
): Promise<number> {
  const select = <Row>(statement: string, ...values: unknown[]): Promise<Row[]> =>
    db.transaction((tx) => tx.query<Row>(statement, [consumer.name, ...values]), { long: true });
  const [backlog] = await select<{ count: number; lastId: string }>(
    `SELECT count(*)::int, max(id) AS "lastId" FROM core.outbox WHERE consumer = $1`,
  );
  const { count, lastId } = backlog!;
  using progress = showProgress(label);
  let done = 0;
  const handle: typeof consumer.handle = async (events, tx) => {
    await consumer.handle(events, tx);
    progress((done += events.length), count);
  };
  // A server's workers may hold the last batch. Asking for one of its rows waits until they have finished with it.
  for (let left = count; left > 0;) {
    await drain(db, { ...consumer, handle }, { signal, log });
    signal?.throwIfAborted();
    left = (await select("SELECT FROM core.outbox WHERE consumer = $1 AND id <= $2 LIMIT 1 FOR SHARE", lastId)).length;
  }
  return count;
}
