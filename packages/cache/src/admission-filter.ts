import { crc32 } from "node:zlib";

const SLOTS = 2 ** 15;
/** The share of its size from which a cache counts as full. */
const FULL = 0.95;

/** A full cache takes a key at its second miss, so a crawler neither evicts what is popular nor churns the heap. */
export class AdmissionFilter {
  readonly #cache: { calculatedSize: number; maxSize: number };
  /** The keys that missed lately. A later key may take an earlier one's slot. */
  #hashes: Uint32Array | undefined;

  constructor(cache: { calculatedSize: number; maxSize: number }) {
    this.#cache = cache;
  }

  admits(key: string): boolean {
    if (this.#cache.calculatedSize < FULL * this.#cache.maxSize) return true;
    const hashes = (this.#hashes ??= new Uint32Array(SLOTS));
    const hash = crc32(key);
    const seenBefore = hashes[hash % SLOTS] === hash;
    hashes[hash % SLOTS] = hash;
    return seenBefore;
  }
}
