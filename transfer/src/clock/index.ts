import { type Database, type Transaction } from "@hotboard/prisma";
import type { Domain } from "@hotboard/subgraph-kit";
import { bulkTransaction } from "../bulk-transaction.ts";
import { countFuturePosts, planNewIds } from "./new-ids.ts";
import { renumberPosts } from "./renumber.ts";
import { bringTimesBack, countFutureHours } from "./times.ts";

/**
 * Mends what was written while the clock was ahead. Only `hotboard rebuild clock` does this: to a clock that is now
 * behind, rightly dated posts look just the same.
 */
export function createClockDomain({ db }: { db: Database }): Domain<Transaction> {
  return {
    name: "clock",
    async check() {
      const found = { "post(s)": await countFuturePosts(db), "hourly count(s)": await countFutureHours(db) };
      return Object.entries(found)
        .filter(([, count]) => count > 0)
        .map(
          ([what, count]) =>
            `${count} ${what} dated in the future; if the clock is right now, run \`hotboard rebuild clock\``,
        );
    },
    async rebuild(progress) {
      if ((await countFuturePosts(db)) + (await countFutureHours(db)) === 0) return;
      await bulkTransaction(db, undefined, async (tx) => {
        await planNewIds(tx);
        await renumberPosts(tx);
        await bringTimesBack(tx);
        return { result: null, commit: true };
      });
      progress(1, 1);
    },
  };
}
