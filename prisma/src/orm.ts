import postgres, { type PostgresClient } from "@prisma/orm-postgres/runtime";
import { contractFromJson } from "@prisma/orm-postgres/static";
import type pg from "pg";
import type { Contract } from "./generated/contract.d.ts";
import contractJson from "./generated/contract.json" with { type: "json" };

export type Prisma = PostgresClient<Contract>;

/** Models by schema: `orm.article.Board`. It reads and writes ids as `bigint`, where `query` uses strings. */
export type Orm = Prisma["orm"];

export const contract: Contract = contractFromJson<Contract>(contractJson);

const clients = new WeakMap<pg.Pool | pg.PoolClient, Prisma>();

export function prismaOn(connection: pg.Pool | pg.PoolClient): Prisma {
  let prisma = clients.get(connection);
  if (!prisma) {
    // `migrate` has checked the schema, and `Database` keeps the deadlines.
    prisma = postgres({
      contract,
      pg: connection as pg.Pool | pg.Client,
      verifyContractSignature: false,
      transactionOptions: { timeout: null },
    });
    clients.set(connection, prisma);
  }
  return prisma;
}
