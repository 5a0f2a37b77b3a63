import { crc32 } from "node:zlib";

const SLOTS = 2 ** 15;

/** Remembers the keys that knocked lately, as hashes in a fixed table. A later key may take an earlier one's slot. */
export class Doorkeeper {
  #hashes: Uint32Array | undefined;

  /** True from a key's second knock on. */
  knock(key: string): boolean {
    const hashes = (this.#hashes ??= new Uint32Array(SLOTS));
    const hash = crc32(key);
    const known = hashes[hash % SLOTS] === hash;
    hashes[hash % SLOTS] = hash;
    return known;
  }
}
