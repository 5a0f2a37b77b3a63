import type { Cache, Caches } from "@hotboard/cache";
import { tags } from "@hotboard/core";
import type { Queryable } from "@hotboard/prisma";
import type { RedisClient } from "@hotboard/redis";
import { GRAPHQL_MAX_INT } from "graphql";
import { type List, parseList } from "../lists.ts";
import type { HotArticleModel } from "../models.ts";
import { readSet, unlessDown } from "./sets.ts";
import { selectShown, selectTop, type Shown } from "./top.ts";

/** Read beyond the page, to stand in for articles that have gone since they were scored. */
const SPARE = 5;

/** Keyed by a list's name, a space, and the page size. */
export function rankingCache(db: Queryable, redis: RedisClient, caches: Caches): Cache<string, HotArticleModel[]> {
  async function loadRanking(key: string): Promise<[string, HotArticleModel[]]> {
    const [name, size] = key.split(" ");
    const list = parseList(name!);
    const first = Number(size);
    const rows = (await fromRedis(db, redis, list, first)) ?? (await fromPostgres(db, list, first));
    const ranking = rows
      .slice(0, first)
      .map(({ id, points }, i) => ({ rank: i + 1, points: Math.min(points, GRAPHQL_MAX_INT), article: { id } }));
    return [key, ranking];
  }

  return caches({
    name: "ranking",
    aged: "local",
    maxMegabytes: 4,
    // Scores may trail, but an article that is removed or moved leaves the list at once.
    tags: (_, ranking) => [tags.relisted, ...ranking!.map(({ article }) => tags.article(article.id))],
    load: async (keys) => new Map(await Promise.all(keys.map(loadRanking))),
  });
}

/** Null when Redis is down, lacks the list, is out of step with PostgreSQL, or holds too few live articles. */
async function fromRedis(db: Queryable, redis: RedisClient, list: List, first: number): Promise<Shown["rows"] | null> {
  const set = await unlessDown(readSet(redis, list, first + SPARE));
  if (!set) return null;
  const { revision, rows } = await selectShown(db, list, set.ids);
  return revision === set.revision && (rows.length >= first || set.whole) ? rows : null;
}

async function fromPostgres(db: Queryable, list: List, first: number): Promise<Shown["rows"]> {
  for (let depth = first + SPARE; ; depth *= 4) {
    const ids = (await selectTop(db, list, depth)).map(({ id }) => id);
    const { rows } = await selectShown(db, list, ids);
    if (rows.length >= first || ids.length < depth) return rows;
  }
}
