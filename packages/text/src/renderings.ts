import { hash } from "node:crypto";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { LRUCache } from "lru-cache";
import type { Output } from "./plain.ts";

/** Up to here a text is its own key, which is cheaper than a digest. */
const LONGEST_KEY = 1000;
/** HTML this long is mostly the same few tags, and unpacking it costs a fraction of making it. */
const LONGEST_UNPACKED = 20_000;

type Kept = string | Buffer | Promise<string>;

/** Gives what `render` made of this text before, or is making now. */
export type Renderings = (output: Output, source: string, render: () => Promise<string>) => string | Promise<string>;

export function recentRenderings(megabytes: number): Renderings {
  const recent = new LRUCache<string, Kept>({
    maxSize: megabytes * 2 ** 20,
    sizeCalculation: (kept, key) =>
      150 + 2 * key.length + (kept instanceof Promise ? 0 : typeof kept === "string" ? 2 * kept.length : kept.length),
  });
  return (output, source, render) => {
    const key = source.length > LONGEST_KEY ? `${output}#${hash("sha256", source, "base64")}` : `${output} ${source}`;
    const kept = recent.get(key);
    if (kept !== undefined) return kept instanceof Buffer ? inflateRawSync(kept).toString() : (kept as string);
    const rendering = render();
    recent.set(key, rendering);
    rendering.then(
      // The copy lets go of zlib's larger buffer.
      (text) =>
        recent.set(key, text.length > LONGEST_UNPACKED ? Buffer.from(deflateRawSync(text, { level: 1 })) : text),
      () => recent.delete(key),
    );
    return rendering;
  };
}
