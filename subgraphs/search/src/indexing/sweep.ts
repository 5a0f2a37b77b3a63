import type { Queryable } from "@hotboard/prisma";
import { BEFORE_ALL_IDS, type Progress } from "@hotboard/subgraph-kit";
import type { Stores } from "../context.ts";
import { CORPORA, type Corpus, type Engine } from "../engines/engine.ts";
import { countPosts, type Fingerprinted, selectFingerprints, selectIds } from "../stores/posts.ts";
import { identityOf, saveSweep } from "../stores/sweeps.ts";
import { BATCH_SIZE, differingIds, refresh } from "./refresh.ts";

/** The live posts of a range of ids, beside what the index has for that range. */
interface Stretch {
  ids: string[];
  indexed: Fingerprinted[];
  /** Where the next stretch starts, if there is one. */
  next: string | undefined;
}

export async function readStretch(db: Queryable, engine: Engine, corpus: Corpus, before: string): Promise<Stretch> {
  const ids = await selectIds(db, corpus, before, BATCH_SIZE);
  const next = ids[BATCH_SIZE - 1];
  return { ids, next, indexed: await engine.fingerprints(db, corpus, { from: next ?? "0", before }) };
}

export async function wrongIn(db: Queryable, corpus: Corpus, { ids, indexed }: Stretch): Promise<string[]> {
  return differingIds(await selectFingerprints(db, corpus, ids), indexed);
}

async function* stretches({ db, engine }: Stores, corpus: Corpus): AsyncGenerator<Stretch> {
  for (let before: string | undefined = BEFORE_ALL_IDS; before;) {
    const stretch: Stretch = await readStretch(db, engine, corpus, before);
    yield stretch;
    before = stretch.next;
  }
}

/** Replaces each post where it stands, newest first, so that every post can be found throughout. */
export async function rebuildIndex(stores: Stores, progress: Progress): Promise<void> {
  const { db, engine } = stores;
  const total = await db.transaction(countPosts, { long: true });
  const identity = await identityOf(engine);
  let done = 0;
  for (const corpus of CORPORA) {
    for await (const { ids, indexed } of stretches(stores, corpus)) {
      const all = [...ids, ...indexed.map(({ id }) => id)];
      await db.transaction((tx) => refresh(stores, tx, corpus, all), { long: true });
      progress((done += ids.length), total);
    }
    await saveSweep(db, { corpus, identity, before: null });
    while (await engine.tidy?.());
  }
}

export async function checkIndex(stores: Stores): Promise<string[]> {
  const differences = (await stores.engine.damage?.()) ?? [];
  for (const corpus of CORPORA) {
    let count = 0;
    let example: string | undefined;
    for await (const stretch of stretches(stores, corpus)) {
      const wrong = await wrongIn(stores.db, corpus, stretch);
      count += wrong.length;
      example ??= wrong[0];
    }
    if (count > 0)
      differences.push(`search index: ${count} ${corpus}(s) missing, stale or left over, such as ${example}`);
  }
  return differences;
}
