export interface Range {
  readonly min: number;
  readonly max: number;
}

/** Lengths are in code points. */
export const limits = {
  name: { min: 2, max: 30 },
  password: { min: 8, max: 256 },
  bio: { min: 0, max: 500 },
  boardSlug: { min: 1, max: 50 },
  boardName: { min: 1, max: 100 },
  boardDescription: { min: 0, max: 1000 },
  title: { min: 1, max: 300 },
  body: { min: 0, max: 100_000 },
  comment: { min: 1, max: 30_000 },
  reason: { min: 1, max: 1000 },
  searchQuery: { min: 1, max: 500 },
  idempotencyKey: { min: 1, max: 200 },
  pageSize: { min: 1, max: 100 },
  pinnedArticles: 20,
  commentDepth: 100,
  requestBytes: 1024 * 1024,
  responseBytes: 64 * 1024 * 1024,
  /** The number of values that a result may hold. */
  operationCost: 50_000,
  /** A result lists no more than this many. */
  errors: 100,
  imageBytes: 10 * 1024 * 1024,
  imagePixels: 65_000_000,
} as const;
