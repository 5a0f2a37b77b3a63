import { type ChangeLog, dropOldest, EXPIRY, type Stamp } from "@hotboard/cache";
import { now, ReadScope } from "@hotboard/core";
import { LRUCache } from "lru-cache";

const MAX_BYTES = 14 * 2 ** 20;
const LARGEST_ENTRY_BYTES = 2 * 2 ** 20;
/** A response is as old as its oldest ingredient. Made from nearly stale ones, it would need refilling at once. */
const OLDEST_INGREDIENT_MS = 400;
const { physicalMs } = EXPIRY.lifetimes.volatile;
/** Late in its life, since a refresh is wasted on a response that nobody asks for again. */
const REFRESH_FROM_MS = 1500;

export interface Made {
  /** Only a complete response is kept. */
  complete: boolean;
  bytes: number;
}

export type Make<Page> = (scope: ReadScope) => Promise<Page>;

interface Entry<Page> extends Stamp {
  page: Page;
  readAt: number;
}

interface Fill<Page> {
  notBefore: number;
  entry: Promise<Entry<Page>>;
}

/** Keeps what is the same for every viewer. It is one more volatile cache, dropped by the tags of all that it read. */
export class ResponseCache<Page extends Made> {
  readonly counts = { hits: 0, coalesced: 0, fills: 0 };
  readonly #changes: ChangeLog;
  readonly #fills = new Map<string, Fill<Page>>();
  readonly #entries = new LRUCache<string, Entry<Page>>({
    maxSize: MAX_BYTES,
    maxEntrySize: LARGEST_ENTRY_BYTES,
    sizeCalculation: ({ page, tags }, key) => 500 + 2 * key.length + 8 * tags.length + page.bytes,
  });

  constructor(changes: ChangeLog) {
    this.#changes = changes;
  }

  /** A hit is returned as it is, without a promise. */
  get(key: string, notBefore: number, make: Make<Page>): Page | Promise<Page> {
    const entry = this.#entries.get(key);
    const time = now();
    if (!entry || !this.#suits(entry, notBefore, time)) return this.#miss(key, notBefore, make);
    if (time - entry.readAt >= REFRESH_FROM_MS && !this.#fills.has(key))
      this.#fill(key, notBefore, make).catch(() => {});
    this.counts.hits++;
    return entry.page;
  }

  #suits(entry: Entry<Page>, notBefore: number, time: number): boolean {
    return time - entry.readAt < physicalMs && entry.readAt >= notBefore && this.#changes.isCurrent(entry);
  }

  /** A fill that is under way may have missed a change that this caller knows of. The one after it cannot have. */
  async #miss(key: string, notBefore: number, make: Make<Page>): Promise<Page> {
    const time = now();
    const joinable = (): Promise<Entry<Page>> | undefined => {
      const fill = this.#fills.get(key);
      if (!fill || fill.notBefore < notBefore) return undefined;
      this.counts.coalesced++;
      return fill.entry;
    };
    const underWay = joinable();
    if (underWay) {
      const entry = await underWay;
      if (this.#suits(entry, notBefore, time)) return entry.page;
    }
    return (await (joinable() ?? this.#fill(key, notBefore, make))).page;
  }

  #fill(key: string, callerNotBefore: number, make: Make<Page>): Promise<Entry<Page>> {
    const n = this.#changes.seen;
    const startedAt = now();
    const scope = new ReadScope(Math.max(callerNotBefore, startedAt - OLDEST_INGREDIENT_MS));
    this.counts.fills++;
    dropOldest(this.#entries, ({ readAt }) => startedAt - readAt >= physicalMs);
    const entry = make(scope)
      .then((page) => {
        const made = { page, n, tags: [...scope.tags], readAt: Math.min(scope.readAt, startedAt) };
        if (page.complete && this.#fills.get(key) === fill) this.#entries.set(key, made);
        return made;
      })
      .finally(() => this.#fills.get(key) === fill && this.#fills.delete(key));
    const fill: Fill<Page> = { notBefore: scope.notBefore, entry };
    this.#fills.set(key, fill);
    return entry;
  }
}
