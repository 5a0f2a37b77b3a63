import { MOST_IN_NARROW_RANGE } from "../stores/page-ranges.ts";

/** The sitemap protocol's limit for one file. */
export const MOST_URLS = 50_000;

/** How many page ranges may start in one sitemap. One more reaches into it from before. */
export const MOST_STARTS = Math.floor(MOST_URLS / MOST_IN_NARROW_RANGE) - 1;

/**
 * The ids at which a board's second and later sitemaps begin, given where its narrow page ranges start, in order.
 *
 * The space of ids is halved until no part holds too many starts. So a cut is a round binary number and no article's
 * id: it stays put when the ranges are counted again, and further starts only add cuts.
 */
export function cutsAmong(starts: bigint[]): bigint[] {
  if (starts.length <= MOST_STARTS) return [];
  const last = starts.at(-1)!;
  const highestDifferingBit = BigInt((starts[0]! ^ last).toString(2).length - 1);
  const cut = (last >> highestDifferingBit) << highestDifferingBit;
  const at = starts.findIndex((start) => start >= cut);
  return [...cutsAmong(starts.slice(0, at)), cut, ...cutsAmong(starts.slice(at))];
}
