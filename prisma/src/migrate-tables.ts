import { join } from "node:path";
import sql from "@prisma/orm-family-sql/family/control";
import adapter from "@prisma/orm-target-postgres/adapter/control";
import driver, { PostgresControlDriver } from "@prisma/orm-target-postgres/driver/control";
import target from "@prisma/orm-target-postgres/target/control";
import { createControlClient } from "@prisma/orm-toolchain/cli/control-api";
import type pg from "pg";
import { contract } from "./orm.ts";
import { nested } from "./savepoints.ts";

const PACKAGE_DIR = join(import.meta.dirname, "..");

/** Prisma's own connection would send a startup option that poolers refuse, and stand outside the caller's transaction. */
class DriverInTransaction extends PostgresControlDriver {
  override query<Row>(statement: string, values?: readonly unknown[]): Promise<{ readonly rows: Row[] }> {
    return super.query(nested(statement), values);
  }
}

/** Applies Prisma's migrations inside the transaction that `client` has open. */
export async function migrateTables(client: pg.Client): Promise<void> {
  const control = createControlClient({
    family: sql,
    target,
    adapter,
    driver: { ...driver, create: async () => new DriverInTransaction(client) },
    connection: "lent",
  });
  const result = await control.migrate({
    contract,
    migrationsDir: join(PACKAGE_DIR, "migrations"),
    invocation: { cwd: PACKAGE_DIR, configPath: undefined, dbGiven: true },
  });
  if (result.ok) return;
  const { message, why } = result.failure;
  throw new Error(`migration failed: ${message}${why ? ` (${why})` : ""}`, { cause: result.failure });
}
