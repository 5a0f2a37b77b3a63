import { type ArticleId, isOutage, limits } from "@hotboard/core";
import { loadScript, type RedisClient } from "@hotboard/redis";
import type { List } from "../lists.ts";
import type { Entry } from "./top.ts";

/** A set holds at most this much of the head of its list. */
export const SET_CAPACITY = 2 * limits.pageSize.max;
/** One that has lost members down to this is filled again. */
const REFILL_BELOW = limits.pageSize.max + 20;

/** A hash of the revision and the sets' names. The sets share its hash tag, so that they all change with it at once. */
const INDEX = "{ranking}";

const readScript = loadScript<[string, number, string[]] | null>(new URL("../lua/read.lua", import.meta.url));
const writeScript = loadScript<string[]>(new URL("../lua/write.lua", import.meta.url));

export type Edit =
  /** Entries whose score changed. A null score has left the list. */
  | { name: string; action: "update"; entries: { id: ArticleId; score: number | null }[] }
  /** The head of the list, up to the capacity. */
  | { name: string; action: "fill"; entries: Entry[] }
  | { name: string; action: "drop" };

/** Redis orders equal scores by their members' text, so ids of one length break ties exactly. */
const memberOf = (id: ArticleId): string => id.padStart(19, "0");

/** PostgreSQL can answer and take scores without Redis, whose revision then shows that it missed something. */
export function unlessDown<Result>(work: Promise<Result>): Promise<Result | null> {
  return work.catch((error: unknown) => {
    if (isOutage(error)) return null;
    throw error;
  });
}

export interface SetHead {
  revision: string;
  ids: ArticleId[];
  /** Nothing in the list comes after these. */
  whole: boolean;
}

export async function readSet(redis: RedisClient, list: List, count: number): Promise<SetHead | null> {
  const reply = await readScript(redis, [INDEX], [list.name, count]);
  if (!reply) return null;
  const [revision, whole, members] = reply;
  return { revision, whole: whole === 1, ids: members.map((member) => member.replace(/^0+/, "") as ArticleId) };
}

/** The names of the sets that are right at this revision. */
export async function readSetNames(redis: RedisClient, revision: string): Promise<string[]> {
  const { revision: held, ...sets } = await redis.hgetall(INDEX);
  return held === revision ? Object.keys(sets) : [];
}

/**
 * Takes the sets from one revision to the next, first dropping them all if they are at any other.
 * Returns the names of those that now need filling.
 */
export function editSets(redis: RedisClient, from: string, to: string, edits: Edit[]): Promise<string[]> {
  // Scores travel as text: Lua would print a number with too few digits.
  const encoded = edits.map((edit) => [
    edit.name,
    edit.action,
    edit.action === "drop" ? [] : edit.entries.map(({ id, score }) => [memberOf(id), String(score ?? "-inf")]),
  ]);
  return writeScript(redis, [INDEX], [from, to, SET_CAPACITY, REFILL_BELOW, JSON.stringify(encoded)]);
}
