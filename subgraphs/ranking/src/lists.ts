import type { ArticleId, BoardId } from "@hotboard/core";
import { type CalendarPeriod, type Day, periodAround } from "./calendar.ts";

export const PERIODS = ["TRENDING", "RISING", "DAY", "WEEK", "MONTH", "ALL_TIME"] as const;

export type Period = (typeof PERIODS)[number];

/** A row of `ranking.score`. */
export interface Score {
  id: ArticleId;
  boardId: BoardId;
  day: Day;
  points: number;
  trend: number;
  rising: number;
  risingUntil: number | null;
}

/** One ranking. Its name is `PERIOD:BOARD:DAY`: the board's id or `all`, and a calendar period's first day or 0. */
export interface List {
  name: string;
  period: Period;
  boardId: BoardId | null;
  /** The first and last day of a calendar period. */
  days: [Day, Day] | null;
  /** What it is ordered by. Ties go to the higher id. */
  measure: "trend" | "rising" | "points";
}

export function isCalendarPeriod(period: Period): period is CalendarPeriod {
  return period === "DAY" || period === "WEEK" || period === "MONTH";
}

/** `day` is any day in a calendar period; other periods ignore it. */
export function listOf(period: Period, boardId: BoardId | null, day: Day): List {
  const days = isCalendarPeriod(period) ? periodAround(period, day) : null;
  const measure = period === "TRENDING" ? "trend" : period === "RISING" ? "rising" : "points";
  return { name: `${period}:${boardId ?? "all"}:${days?.[0] ?? 0}`, period, boardId, days, measure };
}

export function parseList(name: string): List {
  const [period, board, day] = name.split(":");
  return listOf(period as Period, board === "all" ? null : (board as BoardId), Number(day));
}

/** The lists that Redis keeps. Past periods are read from PostgreSQL. */
export function currentLists(boardIds: BoardId[], today: Day): List[] {
  return [null, ...boardIds].flatMap((boardId) => PERIODS.map((period) => listOf(period, boardId, today)));
}

/** What an article scores in a list, or null when it has no place there. */
export function scoreIn({ boardId, days, measure }: List, score: Score | null): number | null {
  if (!score || (boardId !== null && boardId !== score.boardId)) return null;
  if (days && (score.day < days[0] || score.day > days[1])) return null;
  return measure === "rising" && score.risingUntil === null ? null : score[measure];
}
