/**
 * What Hotboard's gateway and a subgraph that runs apart add to plain GraphQL over HTTP, both under
 * `extensions.hotboard`. Processes share no clock, so moments travel as ages.
 */
import { createHmac } from "node:crypto";
import type { Caller, FeedPosition, Tag } from "@hotboard/core";

export const KEY_HEADER = "x-hotboard-key";

/** Proves that the caller holds the site's secret, without sending the secret. */
export function subgraphKey(secret: string): string {
  return createHmac("sha256", secret).update("subgraph caller").digest("base64url");
}

export interface Demand {
  caller: Caller;
  /** What the gateway has seen of the change feed. */
  position: FeedPosition | undefined;
  /** How old an aged value may be; null for as old as its cache allows. */
  maxAgeMs: number | null;
}

export interface Provenance {
  /** What the subgraph has seen, its own writes included. */
  position: FeedPosition | undefined;
  tags: Tag[];
  /** The age of the oldest aged value that was used; null if there was none. */
  ageMs: number | null;
}

/** The part of the change feed that both ends need. */
export interface FeedReader {
  readonly position: FeedPosition | undefined;
  sync(): Promise<void>;
  catchUp(position: FeedPosition | undefined): Promise<void>;
}
