import { createLog } from "@hotboard/cli";
import { Database } from "@hotboard/prisma";
import { afterAll, beforeAll, expect, inject, it } from "vitest";
import { bulkTransaction } from "../../transfer/src/bulk-transaction.ts";
import { createDatabase, runSql } from "../support/database.ts";

const log = createLog({ logLevel: "silent" });
const stack = new AsyncDisposableStack();
let url, db;
beforeAll(async () => {
  ({ url } = stack.use(await createDatabase(inject("postgresUrl"))));
  db = stack.use(new Database({ url, poolSize: 1, log }));
  await db.query("INSERT INTO core.site (id, time_zone) VALUES ('site', 'UTC')");
});
afterAll(() => stack.disposeAsync());

it("keeps a transaction that Prisma opens inside the one around it", async () => {
  const statements = [];
  const failing = db.transaction(async (tx) => {
    const { query } = tx.client;
    tx.client.query = (statement) => (statements.push(statement), query.call(tx.client, statement));
    try {
      await tx.orm.core.Site.where({ seeded: false }).updateFirst({ timeZone: "Asia/Seoul" });
    } finally {
      delete tx.client.query;
    }
    throw new Error("on second thoughts");
  });
  await expect(failing).rejects.toThrow("on second thoughts");
  expect(statements).toContain("SAVEPOINT prisma");
  expect(await db.orm.core.Site.first()).toMatchObject({ timeZone: "UTC" });
});

it("never reports a commit after a failed statement that the work ignored", async () => {
  await expect(db.transaction((tx) => tx.query("SELECT 1 / 0").catch(() => {}))).rejects.toThrow("rolled back");
  expect(await db.transaction((tx) => tx.orm.core.Site.first())).toMatchObject({ id: "site" });
});

it.each(["pg_current_wal_flush_lsn", "pg_last_wal_replay_lsn"])(
  "reads from the primary when %s is withheld",
  async (name) => {
    const user = `reader_${name}`;
    await runSql(url, `CREATE ROLE ${user} LOGIN; REVOKE EXECUTE ON FUNCTION ${name} FROM PUBLIC`);
    const as = (role) => Object.assign(new URL(url), { username: role }).href;
    const owner = new URL(url).username;
    const [primary, replica] = name.includes("replay") ? [owner, user] : [user, owner];
    await using both = new Database({ url: as(primary), replicaUrl: as(replica), poolSize: 1, log });
    expect(await both.replica.query("SELECT current_user")).toEqual([{ current_user: primary }]);
  },
);

it("cancels a bulk transaction in the middle of a statement", async () => {
  await using two = new Database({ url, poolSize: 2, log });
  const stop = new AbortController();
  const sleeping = bulkTransaction(two, stop.signal, (tx) => tx.query("SELECT pg_sleep(600)"));
  const sleepers = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'";
  await expect.poll(() => db.query(sleepers)).toHaveLength(1);
  stop.abort(new Error("Stop."));
  await expect(sleeping).rejects.toThrow("Stop.");
});
