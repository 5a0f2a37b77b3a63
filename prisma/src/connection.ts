import pg from "pg";
import { PooledQuery } from "./pooled-query.ts";

export const STATEMENT_TIMEOUT_MS = 10_000;
const SET_UP_TIMEOUT_MS = 3000;

const SETTINGS = Object.entries({
  statement_timeout: STATEMENT_TIMEOUT_MS,
  // Frees the locks of a client that hangs or vanishes inside a transaction.
  idle_in_transaction_session_timeout: STATEMENT_TIMEOUT_MS,
  // Compiling a plan takes longer than any of these statements.
  jit: "off",
  // Tells triggers that a write is no edit by hand.
  "hotboard.own_write": "on",
});

const setAll = (local: boolean): string =>
  SETTINGS.map(([name, value]) => `set_config('${name}', '${value}', ${local})`).join(" || ");

/** Unless the URL gives a name. As a startup parameter, it would stay on a pooler's session for clients that have none. */
const SET_NAME = `set_config('application_name', coalesce(nullif(current_setting('application_name'), ''), 'hotboard'), false)`;

/** It returns no row, so the client has nothing to skip. */
const SET_FOR_STATEMENT = `SELECT WHERE ${setAll(true)} IS NULL`;

/**
 * A connection to PostgreSQL, or to a pooler such as PgBouncer. A pooler may run each transaction in another session,
 * which other clients use too. So there no statement is named, and settings last for one transaction.
 */
export class Connection extends pg.Client {
  /** What the other end called itself when the connection opened. */
  declare readonly processID: number;
  #ownsSession = true;

  /** Call it once, after connecting. A pooler makes up a process id, since no one process will serve the client. */
  async setUp(): Promise<void> {
    const text = `SELECT ${setAll(false)}, ${SET_NAME} WHERE pg_backend_pid() = $1`;
    const statement = { text, values: [this.processID], query_timeout: SET_UP_TIMEOUT_MS };
    this.#ownsSession = (await super.query(statement)).rowCount === 1;
  }

  /** Opens a transaction with these further settings, in one round trip. */
  async begin(mode: string, settings: Record<string, string | number>): Promise<void> {
    const local = [...(this.#ownsSession ? [] : SETTINGS), ...Object.entries(settings)];
    await super.query([`BEGIN ${mode}`, ...local.map(([name, value]) => `SET LOCAL ${name} = '${value}'`)].join("; "));
  }

  // oxlint-disable-next-line typescript/no-explicit-any -- stands for all of pg's overloads
  override query(statement: any, ...rest: any[]): any {
    if (this.#ownsSession || typeof statement === "string" || "submit" in statement) {
      return super.query(statement, ...(rest as []));
    }
    const query = new PooledQuery(statement, () => (this.getTransactionStatus() === "I" ? SET_FOR_STATEMENT : null));
    return super.query(query).outcome;
  }
}
