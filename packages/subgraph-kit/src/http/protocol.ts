/**
 * What Hotboard's gateway and a subgraph that runs apart add to plain GraphQL over HTTP, both under
 * `extensions.hotboard`. Processes share no clock, so moments travel as ages.
 */
import { createHmac } from "node:crypto";
import type { Caller } from "@hotboard/core";

export const KEY_HEADER = "x-hotboard-key";

/** Proves that the caller holds the site's secret, without sending the secret. */
export function subgraphKey(secret: string): string {
  return createHmac("sha256", secret).update("subgraph caller").digest("base64url");
}

export interface Demand {
  caller: Caller;
  /** The change that the gateway has seen. */
  n: number;
  /** How old a count or list may be; null for as old as its cache allows. */
  maxAgeMs: number | null;
}

export interface Provenance {
  /** The change that the subgraph has seen, its own writes included. */
  n: number;
  tags: string[];
  /** The age of the oldest count or list that was used; null if there was none. */
  ageMs: number | null;
  wrote: boolean;
}

/** The part of the change log that both ends need. */
export interface ChangePosition {
  readonly seen: number;
  sync(): Promise<void>;
  catchUp(n: number): Promise<void>;
}
