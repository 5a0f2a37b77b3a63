import { byId, type Id, notFound } from "@hotboard/core";
import { type Attempt, claimIdempotencyKeys } from "./idempotency.ts";
import type { Transaction } from "./transaction.ts";

export interface Rows<Draft, Row extends { id: Id }> {
  /** What a row is called in an error. */
  noun: string;
  insert(drafts: Draft[]): Promise<Row[]>;
  select(ids: Row["id"][]): Promise<Row[]>;
}

/**
 * Answers each attempt in a batch with its new row, the row that it is a retry of, or an error.
 * A retry gets the first result even if it would be refused now, and a refused attempt leaves its key unused.
 */
export async function writeOnce<Row extends { id: Id }, Draft extends Attempt<Row["id"]> & { refusal: Error | null }>(
  tx: Transaction,
  attempts: Draft[],
  { noun, insert, select }: Rows<Draft, Row>,
): Promise<(Row | Error)[]> {
  const claims = await claimIdempotencyKeys<Row["id"]>(tx, attempts);
  const firsts = attempts.filter(({ id }, i) => claims[i] === id);
  const firstById = byId<Draft>(firsts);
  const accepted = firsts.filter(({ refusal }) => !refusal);
  const unused = firsts.filter(({ refusal, idempotencyKey }) => refusal && idempotencyKey !== null);
  const earlier = claims.filter((claim): claim is Row["id"] => typeof claim === "string" && !firstById.has(claim));

  if (unused.length > 0) {
    await tx.query(
      "DELETE FROM core.idempotency_key WHERE (user_id, key) IN (SELECT * FROM unnest($1::bigint[], $2::text[]))",
      [unused.map(({ authorId }) => authorId), unused.map(({ idempotencyKey }) => idempotencyKey)],
    );
  }
  const rows = byId([
    ...(accepted.length > 0 ? await insert(accepted) : []),
    ...(earlier.length > 0 ? await select(earlier) : []),
  ]);
  return claims.map((claim) => {
    if (claim instanceof Error) return claim;
    return rows.get(claim) ?? firstById.get(claim)?.refusal ?? notFound("idempotencyKey", `${noun} any more`);
  });
}
