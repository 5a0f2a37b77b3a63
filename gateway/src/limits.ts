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
  /** The number of values that the result could hold. */
  cost: 50_000,
  /** What a list without a `first` or `size` is taken to hold. */
  assumedListSize: 20,
  assumedIntrospectionListSize: 5,
  responseMegabytes: 64,
} as const;

export const httpLimits = {
  headersMs: 10_000,
  graphqlBodyMs: 10_000,
  /** For a whole request to any route, such as an image on a slow phone. */
  requestMs: 120_000,
  /** Longer than the minute for which load balancers usually keep an idle connection. */
  keepAliveMs: 65_000,
  /** For all large bodies that are still arriving. */
  bufferedBytes: 64 * 2 ** 20,
  shutdownMs: 15_000,
} as const;

export interface Lane {
  running: number;
  waiting: number;
}

/** Uncached work, per process. Each kind has its own lane, so that one kind cannot starve the others. */
export const lanes = {
  reads: { running: 128, waiting: 512 },
  /** Queries with a `@throttle`, such as search. */
  heavyReads: { running: 16, waiting: 256 },
  /** Wide, because writes that run together share a commit. */
  writes: { running: 1024, waiting: 4096 },
} satisfies Record<string, Lane>;

export interface Allowance extends Omit<RateRule, "points"> {
  perUser: number;
  /** Enough for a school or an office behind one address. */
  perAddress: number;
}

/** Every request spends a point of this, and more for the work below. */
export const requestAllowance: Allowance = {
  name: "requests",
  seconds: 10,
  perUser: 600,
  perAddress: 3000,
  perProcess: true,
};

export const requestPoints = {
  /** One more point for each this much of an operation's cost. */
  costPerPoint: 1000,
  /** A query text that is new to the process has to be parsed, validated and planned. */
  newDocument: 10,
} as const;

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
