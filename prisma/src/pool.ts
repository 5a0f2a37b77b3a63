import { isOutage, type Log, unavailable } from "@hotboard/core";
import pg from "pg";

export const STATEMENT_TIMEOUT_MS = 10_000;
const CONNECT_TIMEOUT_MS = 3000;

export function createPool(url: string, size: number, log: Log, connectTimeoutMs = CONNECT_TIMEOUT_MS): pg.Pool {
  const pool = new pg.Pool({
    connectionString: url,
    application_name: "hotboard",
    max: size,
    idleTimeoutMillis: 60_000,
    connectionTimeoutMillis: connectTimeoutMs,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    statement_timeout: STATEMENT_TIMEOUT_MS,
    // Frees the locks of a client that hangs or vanishes inside a transaction.
    idle_in_transaction_session_timeout: STATEMENT_TIMEOUT_MS,
    // Compiling a plan takes longer than any of these statements.
    options: "-c jit=off",
  });
  // Without listeners, a connection that drops between two statements ends the process.
  pool.on("error", (err) => log.debug({ err }, "an idle PostgreSQL connection closed"));
  pool.on("connect", (client) => client.on("error", () => {}));
  return pool;
}

const statementNames = new Map<string, string>();

/** Runs a statement that each connection prepares once. Its text must come from the source, never from input. */
export async function runPrepared<Row>(
  connection: pg.Pool | pg.PoolClient,
  text: string,
  values?: unknown[],
): Promise<Row[]> {
  let name = statementNames.get(text);
  if (!name) statementNames.set(text, (name = `hotboard_${statementNames.size}`));
  const { rows } = await connection.query({ name, text, values });
  return rows as Row[];
}

/** Lends a connection, and discards it if it broke or the work outlasted the deadline. */
export async function withClient<Result>(
  pool: pg.Pool,
  deadlineMs: number | null,
  work: (client: pg.PoolClient) => Promise<Result>,
): Promise<Result> {
  const client = await pool.connect();
  // Prisma releases any pooled connection that it ran a transaction on, even one that it did not take.
  const { release } = client;
  client.release = () => {};
  const outcome = Promise.withResolvers<Result>();
  const giveUp = (): void => outcome.reject(unavailable("The database did not answer in time. Try again shortly."));
  const timer = deadlineMs === null ? undefined : setTimeout(giveUp, deadlineMs);
  let broken = false;
  try {
    work(client).then(outcome.resolve, outcome.reject);
    return await outcome.promise;
  } catch (error) {
    broken = isOutage(error);
    throw error;
  } finally {
    clearTimeout(timer);
    release(broken);
  }
}
