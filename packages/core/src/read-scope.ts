import type { Tag } from "./tags.ts";

/** Milliseconds on a clock that never steps back. It means nothing to another process: send ages instead. */
export const now = (): number => performance.now();

/** Travels with one fetch, and gathers what its reads were made from, so that the gateway knows how long the result holds. */
export class ReadScope {
  /** An aged value, such as a view count, that was read from its source before this moment may not be used. */
  readonly notBefore: number;
  /** When the oldest aged value that was used left its source. */
  readAt = Infinity;
  readonly tags = new Set<Tag>();

  constructor(notBefore = -Infinity) {
    this.notBefore = notBefore;
  }

  /** A resolver that reads a store without a cache calls this itself. */
  dependOn(tags: readonly Tag[], readAt = Infinity): void {
    for (const tag of tags) this.tags.add(tag);
    if (readAt < this.readAt) this.readAt = readAt;
  }

  /** For what changes with no entry in the feed, such as today's date. The result is then kept for 2 s at most. */
  dependOnClock(): void {
    this.dependOn([], now());
  }
}
