// The costliest inputs that fit within the default limits, or nearly.
import { limits } from "@hotboard/core";

const aliases = (count: number, field: string, prefix = "a"): string =>
  Array.from({ length: count }, (_, n) => `${prefix}${n}: ${field}`).join(" ");

/** With `first: 0` the result is empty, so it looks cheap, and each of its 9,900 fields is an error. */
export const hotThreads = (articles: number, comments: number): string =>
  `{ hotArticles(period: ALL_TIME, first: ${articles}) { article { ${aliases(99, `comments(first: ${comments}) { nodes { id } }`)} } } }`;

/** Some 9.5 KB that cross five subgraphs under each alias, so that it is slow to plan. */
export const newText = (n: number): string =>
  `{ ${aliases(80, 'article(id: "1") { author { name comments(first: 1) { nodes { likeCount article { title viewCount } } } } }', `n${n}_`)} }`;

export const MANY_BOARDS = `{ ${aliases(30, "boards { slug name articleCount viewerCanPost pinnedArticles { id } }")} }`;

/** JSON spends six bytes on a control character, and three on a Korean one. */
export const LONG_BODIES: string[] = ["\u0001", "한"].map(
  (character) => `글${character.repeat(limits.body.max - 2)}글`,
);

export const repeatedBodies = (author: string, times: number): string =>
  `{ user(name: "${author}") { articles(first: 3) { nodes { ${aliases(times, "body")} } } } }`;

/** Each is new, so that no cache of renderings knows it. */
export const addressComment = (n: number): string => `${n} ${"a@b.co ".repeat(4280)}`;

/** A lossless WebP whose five prefix codes have one symbol each, so that its pixels take no bits at all. */
export function tinyWebp(side: number): Buffer {
  const file = Buffer.alloc(36);
  file.write("RIFF");
  file.writeUInt32LE(file.length - 8, 4);
  file.write("WEBPVP8L", 8);
  file.writeUInt32LE(file.length - 20, 16);
  file[20] = 0x2f;
  file.writeUInt32LE((side - 1) | ((side - 1) << 14), 21);
  // Three bits say that there is no transform, colour cache or further code. Then each code takes four.
  file.writeUInt32LE(0x1_11_11 << 3, 25);
  return file;
}
