import { EXPIRY } from "@hotboard/cache";
import { type Caller, now } from "@hotboard/core";

/** When each caller last wrote, for as long as a cache could still hold something older. */
export class RecentWriters {
  /** Oldest first. A guest goes by address, which also covers the user that they have just signed up as. */
  readonly #wroteAt = new Map<string, number>();
  #prunedAt = -Infinity;

  add({ viewer, address }: Caller): void {
    const writer = viewer?.id ?? address;
    const time = now();
    this.#wroteAt.delete(writer);
    this.#wroteAt.set(writer, time);
    const { physicalMs } = EXPIRY.lifetimes.volatile;
    if (time - this.#prunedAt < physicalMs) return;
    this.#prunedAt = time;
    for (const [earlier, at] of this.#wroteAt) {
      if (time - at < physicalMs) break;
      this.#wroteAt.delete(earlier);
    }
  }

  /** The `notBefore` of this caller's reads. */
  lastWrite({ viewer, address }: Caller): number {
    const asGuest = this.#wroteAt.get(address) ?? -Infinity;
    return viewer ? Math.max(asGuest, this.#wroteAt.get(viewer.id) ?? -Infinity) : asGuest;
  }
}
