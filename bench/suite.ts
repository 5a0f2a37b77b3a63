import type { Random } from "./random.ts";
import type { BenchSite } from "./site/open.ts";
import type { Target } from "./targets.ts";

export interface Run {
  /** The size of the site to measure on. */
  articles: number;
  /** How long each timed load lasts. */
  seconds: number;
  /** The longest warm-up, which page views take. */
  warmUpSeconds: number;
  /** Whether the command asked for this workload, or for this system. */
  wants(workload: string): boolean;
  wantsSystem(system: string): boolean;
  /** Adds a row to the table of targets that ends the run. */
  note(target: Target): void;
  /** Reports a wrong answer. The run goes on, and then exits with 1. */
  fail(problem: string): void;
  random: Random;
  /** The generated site of that size (by default, `articles`). It stays open until the suite ends. */
  site(articles?: number): Promise<BenchSite>;
}

/** The default export of each file in `suites/`, which gives it its name. It throws if an answer is wrong. */
export type Suite = (run: Run) => Promise<void>;
