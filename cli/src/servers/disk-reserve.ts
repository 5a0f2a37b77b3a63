import { randomBytes } from "node:crypto";
import { rm, stat, statfs, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Log } from "@hotboard/core";
import pg from "pg";

const MB = 2 ** 20;
/** Two segments of the write-ahead log, or one and all else that a recovery and a start write. */
const RESERVE_BYTES = 32 * MB;
const FULL_BELOW_BYTES = 16 * MB;
const ROOMY_FROM_BYTES = RESERVE_BYTES + 2 * FULL_BELOW_BYTES;

/**
 * On a disk with no room at all, PostgreSQL stops at its next checkpoint and cannot start again. So a file keeps some
 * room. When the disk fills, the file is deleted and the server is made read-only, so that writes do not use that room up.
 */
export class DiskReserve {
  readonly #dataDir: string;
  readonly #file: string;
  readonly #log: Log;
  #madeReadOnly = false;

  constructor(dataDir: string, log: Log) {
    this.#dataDir = dataDir;
    this.#file = join(dataDir, "postgres.reserve");
    this.#log = log;
  }

  /** It needs no server, so it can come before a start. */
  async releaseIfFull(): Promise<void> {
    if ((await this.#freeBytes()) < FULL_BELOW_BYTES) await rm(this.#file, { force: true });
  }

  /** Keeps the server at `url` read-only for as long as there is no room for the reserve. */
  async maintain(url: string): Promise<void> {
    await this.releaseIfFull();
    if ((await stat(this.#file).catch(() => null))?.size === RESERVE_BYTES) {
      this.#madeReadOnly = false;
    } else if ((await this.#freeBytes()) >= ROOMY_FROM_BYTES) {
      await alterSystem(url, "RESET default_transaction_read_only");
      // Zeros would take no room on a file system that compresses.
      await writeFile(this.#file, randomBytes(RESERVE_BYTES), { mode: 0o600 });
      if (this.#madeReadOnly) this.#log.info("the disk has room again, so writes are accepted");
    } else if (!this.#madeReadOnly) {
      await alterSystem(url, "SET default_transaction_read_only = on");
      this.#madeReadOnly = true;
      this.#log.error(
        `The disk of ${this.#dataDir} is full. Writes are refused until ${ROOMY_FROM_BYTES / MB} MB are free.`,
      );
    }
  }

  async #freeBytes(): Promise<number> {
    const { bavail, bsize, blocks } = await statfs(this.#dataDir);
    // Some network file systems report no size.
    return blocks === 0 ? Infinity : bavail * bsize;
  }
}

async function alterSystem(url: string, change: string): Promise<void> {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 5000, query_timeout: 5000 });
  client.on("error", () => {});
  try {
    await client.connect();
    await client.query(`ALTER SYSTEM ${change}`);
    await client.query("SELECT pg_reload_conf()");
  } finally {
    await client.end();
  }
}
