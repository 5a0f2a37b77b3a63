import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Random } from "../random.ts";
import type { BenchSite } from "../site/open.ts";

export interface Indexed {
  seconds: number;
  peakMegabytes: number;
}

export async function buildIndex(env: Record<string, string>): Promise<Indexed> {
  const { stdout } = await promisify(execFile)(process.execPath, [join(import.meta.dirname, "indexer.ts")], { env });
  return JSON.parse(stdout.trim().split("\n").at(-1)!);
}

export async function sizesOf({
  hotboard,
}: BenchSite): Promise<{ posts: number; textBytes: number; indexBytes: number }> {
  const [sizes] = await hotboard.db.transaction(
    (tx) =>
      tx.query<Awaited<ReturnType<typeof sizesOf>>>(
        `SELECT count(*)::int AS posts, sum(size)::float8 AS "textBytes",
           (pg_total_relation_size('search.block') + pg_total_relation_size('search.segment'))::float8 AS "indexBytes"
         FROM (SELECT octet_length(title) + octet_length(body) AS size FROM article.live_article
               UNION ALL SELECT octet_length(body) FROM comment.live_comment) posts`,
      ),
    { long: true },
  );
  return sizes!;
}

const SCRIPTS = [
  { first: 0xac_00, size: 11_172, length: 3, endings: ["", "에서", "까지"] },
  { first: 0x61, size: 26, length: 9, endings: [""] },
  { first: 0x4e_00, size: 20_000, length: 3, endings: ["", "の"] },
];

/** Writes made-up Korean, English and Han words into articles of every age, and returns where each went. */
export async function plantWords(site: BenchSite, random: Random, count: number): Promise<Map<string, string[]>> {
  const { layout, hotboard } = site;
  const planted = new Map<string, string[]>();
  for (let n = 0; n < count; n++) {
    const { first, size, length, endings } = SCRIPTS[n % SCRIPTS.length]!;
    const word = String.fromCharCode(...Array.from({ length }, () => first + random.below(size)));
    const ages =
      n === 0
        ? [0, layout.articles - 1]
        : Array.from({ length: random.pick([1, 3, 40]) }, () => random.below(layout.articles));
    planted.set(
      word,
      ages.map((age) => layout.articleId(age)),
    );
    // In place of one of the body's first spaces, so that it never splits a word that was planted earlier.
    await hotboard.db.query(
      "UPDATE article.article SET body = regexp_replace(body, ' ', $2, 1, $3::int) WHERE id = ANY($1)",
      [planted.get(word), ` ${word}${random.pick(endings)} `, random.between(1, 7)],
    );
  }
  return planted;
}
