import { randomUUID } from "node:crypto";
import type { ArticleId } from "@hotboard/core";
import { loadScript, type RedisClient, SERVER_RUN } from "@hotboard/redis";
import type { Views } from "./counts.ts";

/** Each shard has a hash tag of its own, so a cluster spreads them. An article always counts in the same one. */
export const SHARDS = [0, 1, 2, 3];

export interface View {
  articleId: ArticleId;
  /** The same for one reader of one article, and for nobody else. */
  reader: string;
  /** Only an id that a guest chose tells this reader from others. */
  selfNamed: boolean;
  /** These two stand for where the view came from. */
  address: string;
  addressAtArticle: string;
}

export interface ViewRules {
  windowSeconds: number;
  /** How many of one address's views of an article earn ranking points in a window. */
  mostRanked: number;
}

/** Views that were counted in Redis together, and that are written back together. */
export interface Batch {
  id: string;
  views: Views[];
}

/** A batch's id, then its fields and their counts in turn. */
type BatchReply = [string, string[]];

const script = <Result>(name: string) => loadScript<Result>(new URL(`../lua/${name}.lua`, import.meta.url));
const recordScript = loadScript<number[]>(new URL("../lua/record.lua", import.meta.url), SERVER_RUN);
const readScript = script<BatchReply[]>("read");
const sealScript = script<BatchReply[]>("seal");
const discardScript = script<null>("discard");

const keyOf = (shard: number): string => `{views-${shard}}`;

export function shardOf(id: ArticleId): number {
  // Both the time and the sequence in an id reach these digits, so ids that share either still spread.
  return (Number(id.slice(-9)) % 1009) % SHARDS.length;
}

function toBatch([id, fields]: BatchReply): Batch {
  const views: Views[] = [];
  for (let i = 0; i < fields.length; i += 2) {
    const [field, n] = [fields[i]!, Number(fields[i + 1])];
    views.push(
      field.startsWith("-") ? { id: field.slice(1), count: 0, unranked: n } : { id: field, count: n, unranked: 0 },
    );
  }
  return { id, views };
}

/** Says of each view whether it counted. */
export async function countViews(
  redis: RedisClient,
  shard: number,
  { windowSeconds, mostRanked }: ViewRules,
  views: View[],
): Promise<boolean[]> {
  const key = keyOf(shard);
  const keys = [key];
  const args = [`${shard}:${Date.now()}:${randomUUID()}`, windowSeconds, mostRanked];
  for (const { articleId, reader, selfNamed, address, addressAtArticle } of views) {
    keys.push(`${key}:seen:${reader}`, `${key}:from:${address}`);
    args.push(articleId, addressAtArticle, selfNamed ? 1 : 0);
  }
  const counted = await recordScript(redis, keys, args);
  return counted.map(Boolean);
}

/** What every batch in Redis holds for these articles. */
export async function readBatches(redis: RedisClient, ids: ArticleId[]): Promise<Batch[]> {
  const replies = [...Map.groupBy(ids, shardOf)].map(([shard, own]) => readScript(redis, [keyOf(shard)], own));
  return (await Promise.all(replies)).flat().map(toBatch);
}

/** Closes a shard's batches to further views, and returns them whole. */
export async function sealBatches(redis: RedisClient, shard: number): Promise<Batch[]> {
  return (await sealScript(redis, [keyOf(shard)], [])).map(toBatch);
}

export async function discardBatches(redis: RedisClient, shard: number, batches: Batch[]): Promise<void> {
  const ids = batches.map(({ id }) => id);
  await discardScript(redis, [keyOf(shard)], ids);
}
