import type { CacheCounts, CountedCaches } from "@hotboard/cache";
import type { Instruments, Sample } from "./instruments.ts";

export function measureCaches(instruments: Instruments, { counts }: CountedCaches): void {
  const each = (count: keyof CacheCounts, ...labels: string[]): Sample[] =>
    [...counts].map(([cache, totals]) => [totals[count], cache, ...labels]);

  instruments.reading("cache_keys_total", "Keys read, by the tier that had them.", ["cache", "tier"], () => [
    ...each("memoryHits", "memory"),
    ...each("redisHits", "redis"),
    ...each("loadedKeys", "source"),
  ]);
  instruments.reading("cache_coalesced_total", "Misses that shared another's load.", ["cache"], () =>
    each("coalesced"),
  );
  instruments.reading("cache_loads_total", "Batches read from the source.", ["cache"], () => each("loads"));
  instruments.reading("cache_lock_waits_total", "Pauses for another process's load.", ["cache"], () =>
    each("lockWaits"),
  );
}
