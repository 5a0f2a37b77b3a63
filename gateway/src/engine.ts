import type { IncomingMessage } from "node:http";
import type { Caller, ReadScope } from "@hotboard/core";
import type { DocumentNode, FormattedExecutionResult, GraphQLSchema, OperationDefinitionNode } from "graphql";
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
  definition: OperationDefinitionNode;
  /** True when every selected field is `@shared`, so one result serves every viewer. */
  shared: boolean;
  selection: Selection;
  /** Coerced, with their defaults. */
  variables: Record<string, unknown>;
  cost: number;
  /** The same for operations that ask for the same thing. Empty for a mutation. */
  key: string;
}

export interface Answer {
  body: Buffer;
  /** False when it holds errors, or nulls that stand for missing values. */
  complete: boolean;
  /** Kept here by the transport, so that a cached answer is hashed once. */
  etag?: string;
  errors?: FormattedExecutionResult["errors"];
}

/** A request that has just been answered. */
export interface RequestReport {
  caller: Caller;
  startedAt: number;
  /** Undefined for a route, and for a request that was refused before it was understood. */
  operation: Operation | undefined;
  errors: FormattedExecutionResult["errors"];
}

/** Runs operations, whichever transport brought them. */
export interface Engine {
  /** What clients see. */
  readonly schema: GraphQLSchema;
  /** Keeps the directives that the subgraphs put on their fields. */
  readonly supergraph: GraphQLSchema;
  /** True unless a page sent the request from an origin that is neither the site's own nor allowed. */
  allowsOrigin(request: IncomingMessage): boolean;
  addressOf(request: IncomingMessage): string;
  /** Spends one request of an address's rate limit. It comes before any other work. Rejects with RATE_LIMITED. */
  countRequest(address: string): Promise<void>;
  /** Syncs the change log, then checks the credential. Rejects with UNAUTHENTICATED for a bad one. */
  identify(request: IncomingMessage, authorization: string | undefined): Promise<Caller>;
  /** Parses, validates and measures an operation. Throws a `Refusal`. */
  prepare(params: OperationParams): Operation;
  /** `prepare` for what a client sent, who first pays for a text that is new. May reject with RATE_LIMITED. */
  receive(params: OperationParams, caller: Caller): Promise<Operation>;
  /** Spends what an operation costs beyond its request. Rejects with RATE_LIMITED. */
  admit(operation: Operation, caller: Caller): Promise<void>;
  /** A query or mutation as JSON text, by the fastest correct path. Remembers who has just written. May reject with UNAVAILABLE. */
  answer(operation: Operation, caller: Caller): Promise<Answer>;
  /** Federated execution, past the response cache. `scope` says how fresh, and gathers what was read. */
  execute(operation: Operation, caller: Caller, scope: ReadScope): Promise<FormattedExecutionResult>;
}

/** A request that was turned away before execution. */
export class Refusal extends Error {
  readonly errors: NonNullable<FormattedExecutionResult["errors"]>;

  constructor(errors: Refusal["errors"]) {
    super(errors[0]?.message);
    this.errors = errors;
  }
}
