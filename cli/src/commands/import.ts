import { type ImportOptions, importPosts } from "@hotboard/transfer";
import { drain } from "@hotboard/workers";
import type { Hotboard } from "../hotboard.ts";
import { showProgress } from "../progress.ts";
import { withSite } from "../with-site.ts";

const secondsSince = (start: number): string => `${((performance.now() - start) / 1000).toFixed(1)} s`;

export function importIntoBoard(options: ImportOptions): Promise<void> {
  return withSite(async (hotboard, signal) => {
    const startedAt = performance.now();
    const report = await importPosts(hotboard, { ...options, signal, showProgress });
    if (report.failed) {
      console.log(`${report}`);
      throw new Error("No row could be imported, so nothing was written.");
    }
    if (options.dryRun) return console.log(`Dry run for the board ${options.board}: nothing was written.\n${report}`);
    console.log(`Imported into the board ${options.board} in ${secondsSince(startedAt)}.\n${report}`);

    const loadedAt = performance.now();
    await catchUp(hotboard, signal).catch((cause) => {
      throw new Error(
        `The posts are in, and the server will rank and index them. Doing so now failed: ${cause.message}`,
        { cause },
      );
    });
    console.log(`Ranked and indexed in ${secondsSince(loadedAt)}.`);
  });
}

/** Hands every consumer what is in the outbox, beside any workers that are running. */
export async function catchUp({ db, domains, log }: Hotboard, signal?: AbortSignal): Promise<void> {
  const backlog = (consumer: string): Promise<{ count: number; lastId: string }[]> =>
    db.transaction(
      (tx) => tx.query(`SELECT count(*)::int, max(id) AS "lastId" FROM core.outbox WHERE consumer = $1`, [consumer]),
      { long: true },
    );
  for (const { name, consumers = [] } of domains.all) {
    for (const consumer of consumers) {
      const { count, lastId } = (await backlog(consumer.name))[0]!;
      if (count === 0) continue;
      using progress = showProgress(`Updating ${name}`);
      let done = 0;
      const handle: typeof consumer.handle = async (events, tx) => {
        await consumer.handle(events, tx);
        progress((done += events.length), count);
      };
      await drain(db, { ...consumer, handle }, { signal, log });
      signal?.throwIfAborted();
      // A server's workers may hold the last batch. Asking for its rows waits until they have committed.
      await db.transaction(
        (tx) =>
          tx.query("SELECT FROM core.outbox WHERE consumer = $1 AND id <= $2 LIMIT 1 FOR SHARE", [
            consumer.name,
            lastId,
          ]),
        { long: true },
      );
    }
  }
}
