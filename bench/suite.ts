import type { Random } from "./random.ts";
import type { BenchSite } from "./site/open.ts";

export interface Run {
  /** The size of the site to measure on. */
  articles: number;
  /** How long each timed load lasts. */
  seconds: number;
  /** When given, only the workloads whose name matches, on the systems whose name matches. */
  only: RegExp | undefined;
  systems: RegExp | undefined;
  random: Random;
  /** The generated site of that size (by default, `articles`). It stays open until the suite ends. */
  site(articles?: number): Promise<BenchSite>;
}

/** The default export of each file in `suites/`, which gives it its name. It throws if an answer is wrong. */
export type Suite = (run: Run) => Promise<void>;
