import { isOutage, type Log, now, unavailable } from "@hotboard/core";
import pg from "pg";
import { explainConnectFailure } from "./connect-failure.ts";
import { Connection } from "./connection.ts";
import { sqlState } from "./sql-state.ts";

const CONNECT_TIMEOUT_MS = 3000;
/** How long a pool makes do with the connections that it has, once the server has refused it another. */
const GROW_AGAIN_AFTER_MS = 1000;
/** Outages that end only the statement: a full disk or memory, a statement or lock timeout, a deadlock. */
const STATEMENT_FAILURE = /^(53100|53200|53400|57014|55P03|40P01)$/;

export type PoolClient = pg.PoolClient & Connection;

/** A server with a full disk or too many clients refuses new connections, and goes on serving the old ones. */
export class Pool extends pg.Pool {
  readonly #size: number;
  readonly #log: Log;
  readonly #open = new Set<pg.PoolClient>();
  #growAgain: NodeJS.Timeout | undefined;
  /** A failure to make the first connection is for the caller to report. */
  #warnIfRefused = false;

  constructor(url: string, size: number, log: Log, connectTimeoutMs = CONNECT_TIMEOUT_MS) {
    super({
      Client: Connection,
      onConnect: (client) => (client as Connection).setUp(),
      connectionString: url,
      min: 1,
      max: size,
      idleTimeoutMillis: 60_000,
      connectionTimeoutMillis: connectTimeoutMs,
      keepAlive: true,
      keepAliveInitialDelayMillis: 10_000,
    });
    this.#size = size;
    this.#log = log;
    // Without listeners, a connection that drops between two statements ends the process.
    this.on("error", (err) => log.debug({ err }, "an idle PostgreSQL connection closed"));
    this.on("connect", (client) => {
      client.on("error", () => {}).once("end", () => this.#open.delete(client));
      this.#open.add(client);
      this.#warnIfRefused = true;
    });
  }

  override async connect(): Promise<PoolClient> {
    const deadline = now() + this.options.connectionTimeoutMillis!;
    for (;;) {
      try {
        return (await super.connect()) as PoolClient;
      } catch (cause) {
        const refused = sqlState(cause) !== undefined;
        if (refused) this.#stopGrowing(cause);
        if (refused && this.#open.size > 0 && now() < deadline) continue;
        throw explainConnectFailure(cause as Error);
      }
    }
  }

  /** pg's own would call `connect` with a callback, and has no deadline. */
  override query(): never {
    throw new Error("Run statements through `Database`, or on a connection from `connect()`.");
  }

  /** Resolves if the pool has a connection or can make one. It never waits for one that is busy. */
  async reach(): Promise<void> {
    if (this.#open.size === 0) (await this.connect()).release();
  }

  #stopGrowing(err: unknown): void {
    if (this.#warnIfRefused) this.#log.warn({ err }, "PostgreSQL refuses new connections");
    this.#warnIfRefused = false;
    this.options.max = Math.max(1, this.#open.size);
    clearTimeout(this.#growAgain);
    this.#growAgain = setTimeout(() => (this.options.max = this.#size), GROW_AGAIN_AFTER_MS).unref();
  }
}

const statementNames = new Map<string, string>();

/** Runs a statement that each connection prepares once. Its text must come from the source, never from input. */
export async function runPrepared<Row>(client: pg.PoolClient, text: string, values?: unknown[]): Promise<Row[]> {
  let name = statementNames.get(text);
  if (!name) statementNames.set(text, (name = `hotboard_${statementNames.size}`));
  const { rows } = await client.query({ name, text, values });
  return rows as Row[];
}

/** Lends a connection, and discards it if it broke or the work outlasted the deadline. */
export async function withClient<Result>(
  pool: Pool,
  deadlineMs: number | null,
  work: (client: PoolClient) => Promise<Result>,
): Promise<Result> {
  const client = await pool.connect();
  const outcome = Promise.withResolvers<Result>();
  const giveUp = (): void => outcome.reject(unavailable("The database did not answer in time. Try again shortly."));
  const timer = deadlineMs === null ? undefined : setTimeout(giveUp, deadlineMs);
  let broken = false;
  try {
    work(client).then(outcome.resolve, outcome.reject);
    return await outcome.promise;
  } catch (error) {
    broken = isOutage(error) && !STATEMENT_FAILURE.test(sqlState(error) ?? "");
    throw error;
  } finally {
    clearTimeout(timer);
    client.release(broken);
  }
}
