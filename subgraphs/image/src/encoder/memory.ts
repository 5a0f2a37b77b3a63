import { setImmediate as nextTurn } from "node:timers/promises";
import { tooCostly } from "./protocol.ts";

/** What an image may be expected to need. The process's own limit is higher, for the error in the estimates. */
const BUDGET_BYTES = 64 * 2 ** 20;
/** A picture keeps at least a quarter of its width and height. */
const MOST_SHRINK = 4;
/** Scaling needs memory too. */
const SCALING_OVERHEAD = 1.4;
/** Scaling a wider picture holds too many rows, unless it is by so much that the decoder does the first half of it. */
const WIDE = { pixels: 10_000, mostScale: 0.33 };

/** Measured bytes of memory for each pixel of a frame that is read, and that is written. Zero where a codec streams. */
export interface Footprint {
  source: number;
  result: number;
}

interface Size {
  width: number;
  height: number;
}

export const mostAffordablePixels = (bytesPerPixel: number): number => BUDGET_BYTES / bytesPerPixel;

export const isAffordable = ({ width, height }: Size, bytesPerPixel: number): boolean =>
  width * height <= mostAffordablePixels(bytesPerPixel);

/** The factor, at most 1, for the sides of a picture so that it fits in memory. Refuses one that cannot. */
export function affordableScale(size: Size, { source, result }: Footprint, kind: string): number {
  if (isAffordable(size, source + result)) return 1;
  const pixels = size.width * size.height;
  const scaledResult = result * SCALING_OVERHEAD;
  requirePixels(pixels, mostAffordablePixels(source + scaledResult / MOST_SHRINK ** 2), kind);
  const scale = Math.sqrt((BUDGET_BYTES / pixels - source) / scaledResult);
  return size.width > WIDE.pixels ? Math.min(scale, WIDE.mostScale) : scale;
}

export function requirePixels(pixels: number, most: number, kind: string): void {
  if (pixels <= most) return;
  const [limit, received] = [Math.floor(most / 1e5) / 10, Math.ceil(pixels / 1e5) / 10];
  throw tooCostly(`${kind} may have at most ${limit} megapixels; received ${received}.`, {
    reason: "IMAGE_TOO_MANY_PIXELS",
    max: Math.round(limit * 1e6),
  });
}

/** Frees what a finished step held. sharp lets go of its input only once its callback has returned. */
export async function collectGarbage(): Promise<void> {
  await nextTurn();
  gc!();
}
