import { Random } from "../random.ts";
import { millisecondsOf } from "../report.ts";
import { TEXT_SEED } from "../site/generate.ts";
import { KoreanText } from "../site/korean-text.ts";
import type { BenchSite } from "../site/open.ts";
import { type Order, search } from "./requests.ts";

export const ORDERS: Order[] = ["RELEVANCE", "NEWEST"];

/** Each kind's queries, none of them twice: spaces at the end take a repeated word past the response cache. */
export async function drawQueries(site: BenchSite, random: Random, count: number): Promise<Record<string, string[]>> {
  const { nouns } = new KoreanText(new Random(TEXT_SEED));
  const draw = (next: (n: number) => string): string[] =>
    Array.from({ length: count }, (_, n) => next(n) + " ".repeat(n));
  const rare = nouns.slice(nouns.length / 2).filter(({ length }) => length > 2);
  const syllables = nouns.filter(({ length }) => length === 1).concat(nouns.slice(0, 20).map((noun) => noun[0]!));

  const ids = Array.from({ length: count }, () => site.layout.articleId(random.below(site.layout.articles)));
  const posts = await site.hotboard.db.query<{ body: string }>(
    "SELECT body FROM article.live_article WHERE id = ANY($1)",
    [ids],
  );
  const wordOf = (n: number): string => random.pick(posts[n % posts.length]!.body.match(/[가-힣]{2,}/g)!);
  return {
    rare: draw(() => random.pick(rare)),
    common: draw(() => nouns[random.below(50)]!),
    "one syllable": draw(() => random.pick(syllables)),
    "several words": draw((n) => Array.from({ length: random.between(2, 4) }, () => wordOf(n)).join(" ")),
    "no post holds all": draw((n) => Array.from({ length: 8 }, (_, i) => wordOf(n + i)).join(" ")),
  };
}

/** One at a time through the API. The first half only warms the server, which matters most to a JVM. */
export async function timeQueries(url: string, queries: string[], order: Order): Promise<number[]> {
  const samples: number[] = [];
  for (const query of queries) samples.push(await millisecondsOf(() => search(url, query, order)));
  return samples.slice(samples.length / 2);
}

/** The statement alone, without the API around it or any snippet. */
export async function withIlike({ hotboard }: BenchSite, word: string): Promise<string[]> {
  const { rows } = await hotboard.db.transaction(
    (tx) =>
      tx.client.query<{ id: string }>(
        "SELECT id FROM article.live_article WHERE title ILIKE $1 OR body ILIKE $1 ORDER BY id DESC LIMIT 31",
        [`%${word}%`],
      ),
    { long: true },
  );
  return rows.map(({ id }) => id);
}
