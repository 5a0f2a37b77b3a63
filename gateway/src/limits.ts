import type { RateRule } from "@hotboard/redis";

export const operationLimits = {
  tokens: 5000,
  depth: 20,
  /** Fields and fragments, with every spread written out. So are the four below. */
  selections: 1000,
  aliases: 100,
  directives: 100,
  fragmentSpreads: 200,
  /** Selections of one response key, which validation compares pair by pair. */
  repeats: 50,
  /** What a list without a `first` or `size` is taken to hold. */
  assumedListSize: 20,
  assumedIntrospectionListSize: 5,
} as const;

export const httpLimits = {
  headersMs: 10_000,
  graphqlBodyMs: 10_000,
  /** For a whole request to any route, such as an image on a slow phone. */
  requestMs: 120_000,
  /** Longer than the minute for which load balancers usually keep an idle connection. */
  keepAliveMs: 65_000,
  shutdownMs: 15_000,
} as const;

/** What one address may really cost one process. All but the process's own bytes grow with the rate limit factor. */
export const budgetLimits = {
  /** An address earns these shares of the event loop's time, and may be `burstMs` ahead of what it has earned. */
  shareOfTime: 0.04,
  shareOfIdleTime: 0.5,
  burstMs: 1000,
  /** An address that has owed more than this has all its operations timed, for `timedForMs`. */
  lightUseMs: 20,
  timedForMs: 300_000,
  smallCost: 3000,
  /** Of any other address's small operations. The rest pay about what a fetch takes. */
  shareTimed: 1 / 16,
  untimedFetchMs: 0.2,
  /** Sending costs the event loop about a millisecond for this many. */
  bytesPerMs: 500_000,
  /** Of small operations, of searches and previews, and of operations over `smallCost`. */
  fetchesAtOnce: { small: 24, heavy: 4, large: 1 },
  fetchWaitMs: 10_000,
  /** Further refusals wait a second, since even refusing takes time. */
  promptRefusalsPerSecond: 50,
  /** Requests that are still arriving, and answers that have not been read. */
  addressBytes: 32 * 2 ** 20,
  processBytes: 256 * 2 ** 20,
  /** The messages of its open subscriptions, which are kept in a few copies. */
  subscriptionBytes: 4 * 2 ** 20,
} as const;

export interface LaneLimits {
  running: number;
  waiting: number;
  /** How long work may wait in a queue that has just formed. */
  burstMs: number;
  /** How long it may wait once the queue has lasted for `burstMs`, which means overload. */
  overloadMs: number;
}

/** Uncached work, per process. Each kind has its own lane, so that one kind cannot starve the others. */
export const lanes = {
  /** Counted in fetches from subgraphs. */
  reads: { running: 96, waiting: 2048, burstMs: 1500, overloadMs: 40 },
  /** Queries with a `@throttle`, such as search. */
  heavyReads: { running: 16, waiting: 256, burstMs: 4000, overloadMs: 1000 },
  /** Wide, because writes that run together share a commit. */
  writes: { running: 1024, waiting: 4096, burstMs: 15_000, overloadMs: 1000 },
} satisfies Record<string, LaneLimits>;

export interface Allowance extends Omit<RateRule, "points"> {
  perUser: number;
  /** Enough for a school or an office behind one address. */
  perAddress: number;
}

/** Every request spends a point of this. */
export const requestAllowance: Allowance = {
  name: "requests",
  seconds: 10,
  perUser: 600,
  perAddress: 3000,
  perProcess: true,
};

/** By `@throttle` bucket. Each selected field spends a point. */
export const bucketAllowances = {
  signIn: { name: "sign-in attempts", seconds: 60, perUser: 10, perAddress: 60 },
  signUp: { name: "sign-ups", seconds: 3600, perUser: 10, perAddress: 50 },
  post: { name: "articles", seconds: 600, perUser: 20, perAddress: 200 },
  comment: { name: "comments", seconds: 60, perUser: 30, perAddress: 300 },
  like: { name: "likes", seconds: 60, perUser: 120, perAddress: 3000 },
  view: { name: "views", seconds: 60, perUser: 240, perAddress: 3000, perProcess: true },
  report: { name: "reports", seconds: 600, perUser: 20, perAddress: 100 },
  search: { name: "searches", seconds: 60, perUser: 120, perAddress: 600, perProcess: true },
  preview: { name: "previews", seconds: 60, perUser: 120, perAddress: 600, perProcess: true },
  write: { name: "writes", seconds: 60, perUser: 120, perAddress: 1200 },
} satisfies Record<string, Allowance>;

export type Bucket = keyof typeof bucketAllowances;
