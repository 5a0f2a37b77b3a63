import { nameKey } from "@hotboard/text";
import toPrototypes from "unhomoglyph";

/** Two names look alike when either skeleton is equal. These are stored, so a change here must set them to null. */
export interface Skeletons {
  /** Of the name as it is written, in which a capital I passes for an l. */
  nameSkeleton: string;
  /** Of its lower case. One skeleton for both would make i and l one letter, and "mail" and "mall" one name. */
  keySkeleton: string;
}

/** Symbols and letters that draw nothing, though Unicode does not call them spaces. */
export const BLANKS = /[\u{16FE4}\u303F\uFFFC\u{13441}\u{13442}\u{1D159}]/gu;

/** Unicode's skeleton (UTS #39), but with Hangul syllables left whole: taken apart, 악기 and 아끼 would be the same. */
const skeletonOf = (text: string): string =>
  text.replaceAll(/[^가-힣]+/g, (run) => toPrototypes(run.normalize("NFD")).normalize("NFD"));

/** Case is folded on both sides of the skeleton, which has capitals of its own: a zero's is an O. */
export const caselessSkeleton = (text: string): string => nameKey(skeletonOf(nameKey(text.replaceAll(BLANKS, " "))));

export function skeletonsOf(name: string): Skeletons {
  // A capital L is kept from folding by a small capital in its place, or Lan could not join Ian.
  const written = skeletonOf(name).replaceAll("L", "ʟ");
  return { nameSkeleton: caselessSkeleton(written), keySkeleton: caselessSkeleton(name) };
}
