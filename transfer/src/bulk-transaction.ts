import type { Database, Transaction } from "@hotboard/prisma";

const TRANSFER_LOCK = 4_801_000_900;
/** Once the transaction has ended, a pooler may have lent its backend to another client. */
const CANCEL =
  "SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE pid = $1 AND extract(epoch FROM xact_start) = $2";

class Rollback<Result> extends Error {
  readonly result: Result;

  constructor(result: Result) {
    super("rolled back");
    this.result = result;
  }
}

/** A transaction for work on millions of rows. One runs at a time, and `signal` cancels it in mid-statement. */
export async function bulkTransaction<Result>(
  db: Database,
  signal: AbortSignal | undefined,
  work: (tx: Transaction) => Promise<{ result: Result; commit: boolean }>,
): Promise<Result> {
  try {
    return await db.transaction(
      async (tx) => {
        const [backend] = await tx.query<{ pid: number; began: string }>(
          "SELECT pg_backend_pid() AS pid, extract(epoch FROM now()) AS began",
        );
        const cancel = (): void => void db.query(CANCEL, [backend!.pid, backend!.began]).catch(() => {});
        using stack = new DisposableStack();
        signal?.addEventListener("abort", cancel);
        stack.defer(() => signal?.removeEventListener("abort", cancel));
        // The check ends the statement of a process that was killed, so that the next run need not wait for it.
        await tx.client.query(
          `SET LOCAL work_mem = '128MB'; SET LOCAL default_statistics_target = 10; SET LOCAL cursor_tuple_fraction = 1;
           SET LOCAL client_connection_check_interval = '1s'; SELECT pg_advisory_xact_lock(${TRANSFER_LOCK})`,
        );
        const { result, commit } = await work(tx);
        signal?.throwIfAborted();
        if (!commit) throw new Rollback(result);
        return result;
      },
      { long: true },
    );
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof Rollback) return error.result;
    throw error;
  }
}

/** Without fresh statistics, the first reads of a table that has just grown are planned for a small one. */
export async function analyze(db: Database, tables: string[]): Promise<void> {
  await db.transaction((tx) => tx.client.query(`ANALYZE (SKIP_LOCKED) ${tables}`), { long: true });
}
