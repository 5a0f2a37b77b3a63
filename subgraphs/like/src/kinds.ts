/** What can be liked. Each kind has the tables `likes.KIND_like` and `likes.KIND_count`, keyed by `KIND_id`. */
export const KINDS = ["article", "comment"] as const;

export type Kind = (typeof KINDS)[number];

export function perKind<Value>(make: (kind: Kind) => Value): Record<Kind, Value> {
  return { article: make("article"), comment: make("comment") };
}
