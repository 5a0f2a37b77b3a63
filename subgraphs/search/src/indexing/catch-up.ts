import type { Transaction } from "@hotboard/prisma";
import { BEFORE_ALL_IDS } from "@hotboard/subgraph-kit";
import type { Stores } from "../context.ts";
import type { Corpus } from "../engines/engine.ts";
import { identityOf, lockSweep, saveSweep, selectSweeps, type Sweep } from "../stores/sweeps.ts";
import { refresh } from "./refresh.ts";
import { readStretch, wrongIn } from "./sweep.ts";

const isDone = (sweep: Sweep, identity: string): boolean => sweep.identity === identity && sweep.before === null;

async function step(stores: Stores, tx: Transaction, corpus: Corpus, identity: string): Promise<boolean> {
  const sweep = await lockSweep(tx, corpus);
  if (!sweep || isDone(sweep, identity)) return false;
  const before = sweep.identity === identity ? sweep.before! : BEFORE_ALL_IDS;
  const stretch = await readStretch(tx, stores.engine, corpus, before);
  await refresh(stores, tx, corpus, await wrongIn(tx, corpus, stretch));
  await saveSweep(tx, { corpus, identity, before: stretch.next ?? null });
  return true;
}

/**
 * Events cannot fill an index that was not there to receive them: after a change of engine, the loss of
 * OpenSearch's data, or an upgrade that cuts text differently. Such an index is compared with the posts and put
 * right, a stretch at a time. Says whether there was anything to do.
 */
export async function catchUp(stores: Stores): Promise<boolean> {
  const identity = await identityOf(stores.engine);
  const sweep = (await selectSweeps(stores.db)).find((each) => !isDone(each, identity));
  return sweep !== undefined && stores.db.transaction((tx) => step(stores, tx, sweep.corpus, identity), { long: true });
}
