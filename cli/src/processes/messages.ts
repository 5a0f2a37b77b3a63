/** What one process tells the others about one key of one limit. */
export type Count = [limit: string, key: string, amount: number, windowEnd?: number];

export type ChildMessage =
  | { type: "ready"; url: string }
  | { type: "failed"; reason: string }
  | { type: "alive" }
  | { type: "counts"; counts: Count[] }
  | { type: "metrics"; text: string };

/** There is no message to stop: the channel closes, as it also does when the supervisor is killed. */
export type SupervisorMessage =
  | { type: "counts"; from: number; counts: Count[] }
  | { type: "left"; number: number }
  | { type: "joined" }
  | { type: "scrape" };

/** A child's place among its siblings. It comes as JSON in the variable below. */
export interface Assignment {
  /** From 1. A replacement has its predecessor's. */
  number: number;
  of: number;
  havePort: boolean;
}

export const ASSIGNMENT_VARIABLE = "HOTBOARD_ASSIGNMENT";
export const ALIVE_EVERY_MS = 2000;
