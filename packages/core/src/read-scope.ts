/** Milliseconds on a clock that never steps back. It means nothing to another process: send ages instead. */
export const now = (): number => performance.now();

/**
 * Travels with one request's reads. It says how fresh they must be, and gathers what they were made from,
 * so that a cache above can keep the result exactly as long as its ingredients allow.
 */
export class ReadScope {
  /** Counts and lists that were read from their source before this moment may not be used. */
  notBefore: number;
  /** When the oldest count or list that was used left its source. */
  readAt = Infinity;
  readonly tags = new Set<string>();

  constructor(notBefore = -Infinity) {
    this.notBefore = notBefore;
  }

  /** A resolver that reads a store without a cache calls this itself. */
  dependOn(tags: Iterable<string>, readAt = Infinity): void {
    for (const tag of tags) this.tags.add(tag);
    if (readAt < this.readAt) this.readAt = readAt;
  }
}
