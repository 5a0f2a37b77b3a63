import { ormInside } from "./orm.ts";
import { writeEvents } from "./outbox.ts";
import { type PoolClient, runPrepared } from "./pool.ts";
import type { Announcements, Transaction, TransactionOptions } from "./transaction.ts";

const NO_TIMEOUTS = { statement_timeout: 0, idle_in_transaction_session_timeout: 0 };

export async function runTransaction<Result>(
  client: PoolClient,
  consumersOf: Transaction["consumersOf"],
  work: (tx: Transaction) => Promise<Result>,
  { long, snapshot }: TransactionOptions,
): Promise<{ result: Result; announcements: Announcements }> {
  const announcements: Announcements = { events: [], consumers: new Map() };
  const tx: Transaction = {
    get orm() {
      return ormInside(client);
    },
    query: (text, values) => runPrepared(client, text, values),
    client,
    announcements,
    consumersOf,
  };
  let result: Result;
  try {
    await client.begin(snapshot ? "ISOLATION LEVEL REPEATABLE READ" : "", long ? NO_TIMEOUTS : {});
    result = await work(tx);
    await writeEvents(tx);
  } catch (error) {
    // A connection that cannot roll back must not be lent again.
    await client.query("ROLLBACK").catch(() => void client.end());
    throw error;
  }
  const { command } = await client.query("COMMIT");
  if (command !== "COMMIT") throw new Error("The transaction was rolled back, because one of its statements failed.");
  return { result, announcements };
}
