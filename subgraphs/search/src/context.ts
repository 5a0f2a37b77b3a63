import { type Settings, type Site, unavailable } from "@hotboard/core";
import type { Database } from "@hotboard/prisma";
import type { SubgraphRequest } from "@hotboard/subgraph-kit";
import type { Markdown } from "@hotboard/text";
import pLimit from "p-limit";
import type { Engine } from "./engines/engine.ts";
import { createOpenSearchEngine } from "./engines/opensearch/index.ts";
import { createPostgresEngine } from "./engines/postgres/index.ts";

export interface SearchDeps {
  db: Database;
  markdown: Markdown;
  site: Pick<Site, "id">;
  settings: Pick<Settings, "openSearchUrl" | "databasePoolSize">;
}

/** A search holds one connection at a time, so this is all of the pool that searches can take. */
const SHARE_OF_POOL = 0.3;
const MOST_WAITING = 500;
const LONGEST_WAIT_MS = 4000;

function admission(poolSize: number): <Result>(work: () => Promise<Result>) => Promise<Result> {
  const limit = pLimit(Math.max(1, Math.floor(poolSize * SHARE_OF_POOL)));
  const busy = (): Promise<never> => Promise.reject(unavailable("Search is busy. Try again shortly."));
  return (work) => {
    const deadline = performance.now() + LONGEST_WAIT_MS;
    return limit.pendingCount >= MOST_WAITING ? busy() : limit(() => (performance.now() > deadline ? busy() : work()));
  };
}

export function createStores({ db, markdown, site, settings }: SearchDeps) {
  const { openSearchUrl, databasePoolSize } = settings;
  const engine: Engine = openSearchUrl ? createOpenSearchEngine(openSearchUrl, site.id) : createPostgresEngine(db);
  return { db, markdown, engine, admit: admission(databasePoolSize) };
}

export type Stores = ReturnType<typeof createStores>;

export function createContext(stores: Stores, request: SubgraphRequest) {
  return { ...request, stores };
}

export type Context = ReturnType<typeof createContext>;
