import type { Transaction } from "@hotboard/prisma";
import type { Domain } from "@hotboard/subgraph-kit";
import { drain } from "@hotboard/workers";
import type { Hotboard } from "../hotboard.ts";
import { showProgress } from "../progress.ts";
import { withSite } from "../with-site.ts";

const CHECK_ATTEMPTS = 3;
/** These change the truth itself, which no later rebuild can undo. */
const REBUILT_ONLY_BY_NAME = ["clock"];

export function rebuild(names: string[]): Promise<void> {
  return withSite(async (hotboard, interrupt) => {
    for (const domain of choose(hotboard, names)) {
      if (!domain.rebuild || (names.length === 0 && REBUILT_ONLY_BY_NAME.includes(domain.name))) continue;
      const startedAt = performance.now();
      {
        using progress = showProgress(domain.name);
        await domain.rebuild((done, total) => {
          interrupt.throwIfAborted();
          progress(done, total);
        });
      }
      console.log(`Rebuilt ${domain.name} in ${((performance.now() - startedAt) / 1000).toFixed(1)} s.`);
    }
  });
}

export function check(names: string[]): Promise<void> {
  return withSite(async (hotboard, interrupt) => {
    let found = 0;
    for (const domain of choose(hotboard, names)) {
      interrupt.throwIfAborted();
      const differences = await lastingDifferences(hotboard, domain);
      for (const difference of differences) console.log(`${domain.name}: ${difference}`);
      found += differences.length;
    }
    if (found === 0) return console.log("Derived data matches the truth.");
    console.log("`hotboard rebuild` remakes derived data.");
    process.exitCode = 1;
  });
}

/** On a busy site derived data is always a moment behind. A fault is a difference that is still there after draining. */
async function lastingDifferences({ db }: Hotboard, domain: Domain<Transaction>): Promise<string[]> {
  for (let attempt = 1; ; attempt++) {
    for (const consumer of domain.consumers ?? []) await drain(db, consumer);
    const differences = (await domain.check?.()) ?? [];
    if (differences.length === 0 || attempt === CHECK_ATTEMPTS) return differences;
  }
}

function choose({ domains }: Hotboard, names: string[]): Domain<Transaction>[] {
  const known = domains.all.map(({ name }) => name);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown) throw new Error(`There is no domain "${unknown}". The domains are ${known.join(", ")}.`);
  return domains.all.filter(({ name }) => names.length === 0 || names.includes(name));
}
