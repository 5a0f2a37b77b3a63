/** A socket takes 50 operations. */
const MOST_CHUNKS = 20;

/** Splits a long list among subscriptions. Of a very long one only the end is followed, which is where its reader is. */
export function chunksOf<Item>(items: Item[], size: number): { key: number; chunk: Item[] }[] {
  const count = Math.ceil(items.length / size);
  const chunks = Array.from({ length: count }, (_, key) => ({ key, chunk: items.slice(key * size, (key + 1) * size) }));
  return chunks.slice(-MOST_CHUNKS);
}
