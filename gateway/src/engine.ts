import type { IncomingMessage } from "node:http";
import type { Stamp } from "@hotboard/cache";
import type { Bytes, Caller, HotboardError } from "@hotboard/core";
import type { DocumentNode, FormattedExecutionResult, GraphQLSchema } from "graphql";
import type { Budget, Spender } from "./budget/budget.ts";
import type { Budgets } from "./budget/budgets.ts";
import type { Operations } from "./operations/operations.ts";
import type { Selection } from "./operations/selection.ts";

export interface OperationParams {
  query: string;
  operationName?: string | null;
  variables?: Record<string, unknown> | null;
}

/** An operation that is valid and within the limits. */
export interface Operation {
  params: OperationParams;
  document: DocumentNode;
  selection: Selection;
  /** Coerced, with their defaults. */
  variables: Record<string, unknown>;
  /** How many values its result could hold. */
  cost: number;
  /** By key: the root fields that are answered with an error, and not run. */
  refusals: Map<string, HotboardError>;
  /** Kept here by the fragment cache, for a request that is sent again. */
  rootKeys: string[] | undefined;
}

export interface Answer {
  chunks: Bytes[];
  length: number;
  /** False when it holds errors, or nulls that stand for missing values. */
  complete: boolean;
  errors: FormattedExecutionResult["errors"];
}

/** Where a request comes from, before any credential is looked at. */
export interface Visit {
  guest: Caller;
  budget: Budget;
}

export interface Admitted {
  operation: Operation;
  caller: Caller;
  budget: Budget;
}

/** A request that has just been answered. */
export interface RequestReport {
  caller: Caller;
  startedAt: number;
  /** Undefined for a route, and for a request that was refused before it was understood. */
  operation: Operation | undefined;
  errors: FormattedExecutionResult["errors"];
}

/** Runs operations. HTTP, sockets and the server's own pages all call `count`, `admit` and `answer`, in that order. */
export interface Engine {
  /** What clients see. */
  readonly schema: GraphQLSchema;
  /** Keeps the directives that the subgraphs put on their fields. */
  readonly supergraph: GraphQLSchema;
  readonly operations: Operations;
  readonly budgets: Budgets;
  /** True unless a page sent the request from an origin that is neither the site's own nor allowed. */
  allowsOrigin(request: IncomingMessage): boolean;
  visitOf(request: IncomingMessage): Visit;
  /** Spends one request of the address's rate limit, before any other work. Rejects with RATE_LIMITED. */
  count(visit: Visit): Promise<void>;
  /** Syncs the change feed, then checks the credential. Rejects with UNAUTHENTICATED for a bad one. */
  identify(guest: Caller, authorization: string | undefined): Promise<Caller>;
  /** Reads the operation at the address's expense, identifies the caller, and spends the operation's rate limits. */
  admit(visit: Visit, authorization: string | undefined, read: () => Operation): Promise<Admitted>;
  /** Runs a query or a mutation. May reject with UNAVAILABLE or RATE_LIMITED, and then nothing was written. */
  answer(admitted: Admitted): Answer | Promise<Answer>;
  /** Runs a query for a subscription, past every aged value, and says what would make the answer out of date. */
  follow(query: OperationParams, caller: Caller, spender: Spender): Promise<Answer & { stamps: Stamp[] }>;
}

/** A request that was turned away before execution. */
export class Refusal extends Error {
  readonly errors: NonNullable<FormattedExecutionResult["errors"]>;

  constructor(errors: Refusal["errors"]) {
    super(errors[0]?.message);
    this.errors = errors;
  }
}
