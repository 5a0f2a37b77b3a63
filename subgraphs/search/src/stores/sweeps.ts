import type { Queryable, Transaction } from "@hotboard/prisma";
import type { Corpus, Engine } from "../engines/engine.ts";
import { TERMS_VERSION } from "../text/terms.ts";

/** How far an index has been compared with the posts. `before` is null once it all has. */
export interface Sweep {
  corpus: Corpus;
  identity: string;
  before: string | null;
}

export const identityOf = async (engine: Engine): Promise<string> => `${await engine.identity()} ${TERMS_VERSION}`;

export const selectSweeps = (db: Queryable): Promise<Sweep[]> => db.query("SELECT * FROM search.sweep ORDER BY corpus");

/** Undefined while another worker has it. */
export async function lockSweep(tx: Transaction, corpus: Corpus): Promise<Sweep | undefined> {
  return (await tx.query<Sweep>("SELECT * FROM search.sweep WHERE corpus = $1 FOR UPDATE SKIP LOCKED", [corpus]))[0];
}

export async function saveSweep(db: Queryable, { corpus, identity, before }: Sweep): Promise<void> {
  await db.query("UPDATE search.sweep SET identity = $2, before = $3 WHERE corpus = $1", [corpus, identity, before]);
}
