import { fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { join } from "node:path";
import { type CacheTuning, EXPIRY } from "@hotboard/cache";
import { type Cell, percentile, printTable } from "../report.ts";
import { PAGE_SIZE } from "../site/layout.ts";
import type { Order, Tally } from "../stampede/reader.ts";
import type { Suite } from "../suite.ts";

const PROCESSES = 3;
const PAGES = 10;
/** A stampede matters when the database is already slow. */
const QUERY_MS = 20;
const WINDOW_MS = 20;
/** The first load of a key is nobody's stampede. */
const WARM_UP_MS = 500;

const { logicalMs } = EXPIRY;
const noLogicalExpiry = { physicalMs: logicalMs };
const VARIANTS: Record<string, Partial<CacheTuning>> = {
  "All three": {},
  "No lock": { lockWaitMs: 0 },
  "No logical expiry": noLogicalExpiry,
  "No jitter": { jitter: 0 },
  None: { lockWaitMs: 0, ...noLogicalExpiry, jitter: 0 },
};

/** What each of the cache's defences saves when keys that were loaded together expire under load. */
const stampede: Suite = async (run) => {
  const { layout, env } = await run.site();
  using stack = new DisposableStack();
  const readers = Array.from({ length: PROCESSES }, () =>
    stack.adopt(fork(join(import.meta.dirname, "../stampede/reader.ts"), { env }), (child) => child.disconnect()),
  );
  await Promise.all(readers.map((reader) => once(reader, "message")));
  const pages = Array.from({ length: PAGES }, (_, page) =>
    Array.from({ length: PAGE_SIZE }, (_, row) => layout.articleId(page * PAGE_SIZE + row)),
  );

  const rows: Record<string, Cell>[] = [];
  for (const [name, tuning] of Object.entries(VARIANTS)) {
    const from = Date.now() + 200;
    const until = from + WARM_UP_MS + run.seconds * 1000;
    const order: Order = { tuning, cacheName: randomUUID(), pages, queryMs: QUERY_MS, from, until };
    for (const reader of readers) reader.send(order);
    const tallies = await Promise.all(readers.map(async (reader) => (await once(reader, "message"))[0] as Tally));
    const counted = ({ at }: { at: number }): boolean => at >= from + WARM_UP_MS;
    const loads = tallies.flatMap((tally) => tally.loads).filter(counted);
    const waits = tallies.flatMap(({ reads }) => reads.filter(counted).map(({ ms }) => ms));
    const keysIn = (some: typeof loads): number => some.reduce((sum, { keys }) => sum + keys, 0);
    rows.push({
      Defences: name,
      "Keys read/s": (waits.length * PAGE_SIZE) / run.seconds,
      "Keys loaded/s": keysIn(loads) / run.seconds,
      "Statements/s": loads.length / run.seconds,
      [`Most keys loaded in ${WINDOW_MS} ms`]: Math.max(
        ...loads.map(({ at }) => keysIn(loads.filter((load) => load.at >= at && load.at < at + WINDOW_MS))),
      ),
      "Read's p99 ms": percentile(waits, 0.99),
    });
  }
  printTable(`${PROCESSES} processes read ${PAGES * PAGE_SIZE} counts, from a query that takes ${QUERY_MS} ms`, rows);
};

export default stampede;
