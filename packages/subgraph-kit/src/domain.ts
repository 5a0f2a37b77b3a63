import type { IncomingMessage, ServerResponse } from "node:http";
import type { Caller, EventOf, EventType, ReadScope, UserId } from "@hotboard/core";
import type { FormattedExecutionResult } from "graphql";

/** What a subgraph is told about the request that it serves. Every resolver's context extends it. */
export interface SubgraphRequest extends Caller {
  scope: ReadScope;
}

export interface DomainGraph {
  /** The SDL file. `shared.graphql` is put before it. */
  schemaFile: URL;
  resolvers: object;
  /** Called for every fetch, so it should do little. */
  context(request: SubgraphRequest): SubgraphRequest;
}

export interface Consumer<Tx, Type extends EventType = EventType> {
  /** Names its rows in the outbox. */
  name: string;
  types: readonly Type[];
  /** The most events that `handle` is given at once. Default: 1,000. */
  batchSize?: number;
  /** Must be idempotent. The events leave the outbox when `tx` commits. */
  handle(events: EventOf<Type>[], tx: Tx): Promise<void>;
}

export interface Schedule {
  name: string;
  everyMs: number;
  /** Must be safe to run twice, and beside itself. */
  run(): Promise<void>;
}

export interface RouteCall {
  request: IncomingMessage;
  response: ServerResponse;
  url: URL;
  caller: Caller;
  /** Runs a query as a guest at the caller's address, with the limits and the cache of any other. */
  query(text: string, variables: Record<string, unknown>): Promise<FormattedExecutionResult>;
}

/** Plain HTTP beside GraphQL. The gateway identifies the caller, and answers for a HotboardError that is thrown. */
export interface Route {
  /** A GET route answers HEAD too. */
  method: "GET" | "POST";
  path: RegExp;
  /** False passes the request on to the next route. */
  handle(call: RouteCall): Promise<boolean>;
  /** It reads no store and no viewer, so it is asked before other routes, without waiting for PostgreSQL. */
  static?: boolean;
  /** Answers instead of `handle` when no cache can be checked for edits. It must read none. */
  handleOutage?(call: RouteCall): void;
}

/** Reports how far a long task has come. */
export type Progress = (done: number, total: number) => void;

export type AccountDeletion = "KEEP_POSTS" | "DELETE_POSTS";

/** Called in one transaction after another while the user has posts. The last also deletes the account and drops every cache. */
export type EraseUser<Tx> = (tx: Tx, userId: UserId, mode: AccountDeletion) => Promise<void>;

/** All that a domain offers the rest of Hotboard. Making one connects to nothing and starts nothing. */
export interface Domain<Tx> {
  name: string;
  graph?: DomainGraph;
  consumers?: Consumer<Tx>[];
  schedules?: Schedule[];
  routes?: Route[];
  /** Remakes what it derives, in bounded memory and while the site is served. */
  rebuild?(progress: Progress): Promise<void>;
  /** Refills its Redis keys. Workers call it when they find Redis new, emptied or rolled back. */
  refillRedis?(): Promise<void>;
  /** Compares what it derives with the truth, and describes each difference in a line. */
  check?(): Promise<string[]>;
  eraseUser?: EraseUser<Tx>;
  close?(): Promise<void>;
}
