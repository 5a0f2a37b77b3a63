import type { ArticleId, BoardId, Settings } from "@hotboard/core";
import { dayAt } from "./calendar.ts";
import type { Score } from "./lists.ts";

/** Everything besides its counts that an article's score depends on. */
export interface Formula {
  weights: Settings["hotWeights"];
  halfLifeMs: number;
  timeZone: string;
}

/** What a live article has earned, weighted. */
export interface Tally extends Pick<Score, "points" | "rising" | "risingUntil"> {
  id: ArticleId;
  boardId: BoardId;
  createdMs: number;
}

export function scoreOf({ createdMs, ...tally }: Tally, { halfLifeMs, timeZone }: Formula): Score {
  // Doubling (1 + points) is worth being one half-life younger. That order holds at any moment, so time rescores nothing.
  const trend = createdMs + halfLifeMs * Math.log2(1 + tally.points);
  return { ...tally, trend, day: dayAt(createdMs, timeZone) };
}
