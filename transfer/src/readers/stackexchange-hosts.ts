import type { TextFile } from "../input/text.ts";
import { readElements } from "../input/xml.ts";

/** Enough posts to meet links between them, and few enough to hold. */
const SAMPLE = 20_000;
const QUESTION_LINK = /\/\/(?:www\.)?([a-z\d.-]+)\/questions\/(\d+)\/([\w-]{10,})/gi;

const opening = (text: string): string =>
  text
    .toLowerCase()
    .replaceAll(/[^a-z\d]/g, "")
    .slice(0, 24);

/**
 * A dump does not name its site, but its posts link to each other, and such a link spells out the title of the
 * question with its id. Returns the hosts of links that do, the most used first.
 */
export async function findOwnHosts(posts: TextFile): Promise<string[]> {
  const titles = new Map<string, string>();
  const links: string[][] = [];
  let seen = 0;
  for await (const rows of readElements(posts, ["posts"])) {
    for (const { attributes } of rows) {
      if (attributes.Id && attributes.Title) titles.set(attributes.Id, opening(attributes.Title));
      for (const [, host, id, slug] of attributes.Body?.matchAll(QUESTION_LINK) ?? []) {
        links.push([host!.toLowerCase(), id!, opening(slug!)]);
      }
    }
    if ((seen += rows.length) >= SAMPLE) break;
  }
  const own = links.filter(([, id, slug]) => titles.get(id!) === slug);
  return [...Map.groupBy(own, ([host]) => host!)].toSorted(([, a], [, b]) => b.length - a.length).map(([host]) => host);
}
