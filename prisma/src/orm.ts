import { EventEmitter } from "node:events";
import postgres, { type PostgresClient } from "@prisma/orm-postgres/runtime";
import { contractFromJson } from "@prisma/orm-postgres/static";
import type pg from "pg";
import type { Contract } from "./generated/contract.d.ts";
import contractJson from "./generated/contract.json" with { type: "json" };
import { nested } from "./savepoints.ts";

/** Models by schema: `orm.article.Board`. It reads and writes ids as `bigint`, where `query` uses strings. */
export type Orm = PostgresClient<Contract>["orm"];

export const contract: Contract = contractFromJson<Contract>(contractJson);

export function ormOn(connections: pg.Pool | pg.Client): Orm {
  // `migrate` has checked the schema, and `Database` keeps the deadlines.
  return postgres({ contract, pg: connections, verifyContractSignature: false, transactionOptions: { timeout: null } })
    .orm;
}

const inTransaction = new WeakMap<pg.PoolClient, Orm>();

/** The models on a connection that is inside a transaction. Prisma gets to run statements, but not to commit or release. */
export function ormInside(client: pg.PoolClient): Orm {
  let orm = inTransaction.get(client);
  if (!orm) {
    const loan = Object.assign(new EventEmitter(), {
      escapeIdentifier: client.escapeIdentifier,
      escapeLiteral: client.escapeLiteral,
      connect: async () => {},
      query: (statement: string | pg.QueryConfig) => client.query(nested(statement)),
      // With a reason, Prisma has given this loan up for good.
      release: (reason?: Error) => reason && inTransaction.delete(client),
    });
    inTransaction.set(client, (orm = ormOn(loan as unknown as pg.Client)));
  }
  return orm;
}
