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
}

/** Views that were counted in Redis together, and that are written back together. */
export interface Batch {
  id: string;
  views: Views[];
}

/** A batch's id, then its article ids and counts in turn. */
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
  for (let i = 0; i < fields.length; i += 2) views.push({ id: fields[i]!, count: Number(fields[i + 1]) });
  return { id, views };
}

/** Says of each view whether it counted. */
export async function countViews(
  redis: RedisClient,
  shard: number,
  windowSeconds: number,
  views: View[],
): Promise<boolean[]> {
  const key = keyOf(shard);
  const counted = await recordScript(
    redis,
    [key, ...views.map(({ reader }) => `${key}:seen:${reader}`)],
    [`${shard}:${Date.now()}:${randomUUID()}`, windowSeconds, ...views.map(({ articleId }) => articleId)],
  );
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
