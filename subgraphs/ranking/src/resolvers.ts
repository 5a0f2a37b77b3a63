import { badInput } from "@hotboard/core";
import { requirePageSize } from "@hotboard/subgraph-kit";
import { dayAt, parseDay } from "./calendar.ts";
import type { Resolvers } from "./generated/resolvers.ts";
import { isCalendarPeriod, listOf } from "./lists.ts";

export const resolvers: Resolvers = {
  Query: {
    async hotArticles(_, { board, period, date, first }, { stores, scope }) {
      requirePageSize("first", first);
      if (date != null && !isCalendarPeriod(period)) {
        throw badInput("date", `"date" goes with DAY, WEEK or MONTH; the period is ${period}.`);
      }
      const boardId =
        board == null ? null : (await stores.boards.get("all", scope))!.find(({ slug }) => slug === board)?.id;
      if (boardId === undefined) return null;
      const day = date == null ? dayAt(Date.now(), stores.formula.timeZone) : parseDay(date);
      return stores.rankings.get(`${listOf(period, boardId, day).name} ${first}`, scope);
    },
  },
};
