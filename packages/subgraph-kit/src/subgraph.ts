import { HotboardError, limits, type Log, publicError } from "@hotboard/core";
import {
  type DocumentNode,
  execute,
  type ExecutionResult,
  type FormattedExecutionResult,
  type GraphQLError,
  type GraphQLFormattedError,
  type GraphQLSchema,
  parse,
  validate,
} from "graphql";
import { type CompiledQuery, compileQuery, isCompiledQuery } from "graphql-jit";
import { LRUCache } from "lru-cache";
import type { DomainGraph, SubgraphRequest } from "./domain.ts";
import { buildSchema, readTypeDefs } from "./schema.ts";

/** Compiling costs about as much as this many plain runs, so a flood of one-off operations compiles nothing. */
const COMPILE_AFTER_RUNS = 8;
const LONGEST_COMPILED_QUERY = 8000;

interface Operation {
  document: DocumentNode;
  runs: number;
  valid?: boolean;
  compiled?: CompiledQuery;
}

export interface SubgraphFetch {
  query: string;
  variables?: Record<string, unknown>;
  /** It is a mutation, so it may not be sent twice. */
  mutates?: boolean;
}

/** What the gateway calls, wherever the subgraph runs. */
export interface Subgraph {
  name: string;
  typeDefs: DocumentNode;
  /** The operation must be valid, as a query plan's are. What it reads is recorded in the request's scope. */
  execute(fetch: SubgraphFetch, request: SubgraphRequest): Promise<FormattedExecutionResult>;
}

export interface LocalSubgraph extends Subgraph {
  schema: GraphQLSchema;
  /** Throws BAD_USER_INPUT for an operation that `execute` must not be given. */
  validate(query: string): void;
}

export interface SubgraphDeps {
  changes: { syncAfterWrite(): Promise<void> };
  log: Log;
}

export function createSubgraph(name: string, graph: DomainGraph, { changes, log }: SubgraphDeps): LocalSubgraph {
  const schema = buildSchema(graph, () => changes.syncAfterWrite());
  const operations = new LRUCache<string, Operation>({
    maxSize: 100_000,
    sizeCalculation: (_, query) => query.length,
    memoMethod: (query) => ({ document: parse(query, { noLocation: true }), runs: 0 }),
  });

  function run(
    { query, variables }: SubgraphFetch,
    context: SubgraphRequest,
  ): ExecutionResult | Promise<ExecutionResult> {
    const operation = operations.memo(query);
    if (++operation.runs === COMPILE_AFTER_RUNS && query.length <= LONGEST_COMPILED_QUERY) {
      const compiled = compileQuery(schema, operation.document);
      if (isCompiledQuery(compiled)) operation.compiled = compiled;
    }
    if (operation.compiled) return operation.compiled.query(undefined, context, variables);
    return execute({ schema, document: operation.document, contextValue: context, variableValues: variables });
  }

  return {
    name,
    schema,
    typeDefs: readTypeDefs(graph),
    validate(query) {
      try {
        const operation = operations.memo(query);
        if (operation.valid) return;
        const [error] = validate(schema, operation.document);
        if (error) throw error;
        operation.valid = true;
      } catch (error) {
        throw new HotboardError("BAD_USER_INPUT", (error as Error).message);
      }
    },
    async execute(fetch, request) {
      const { data, errors } = await run(fetch, graph.context(request));
      return errors ? { data, errors: formatErrors(errors, log.child({ requestId: request.requestId })) } : { data };
    },
  };
}

function formatErrors(errors: readonly GraphQLError[], log: Log): GraphQLFormattedError[] {
  // One failed batch fails every row in it: judge and log it once.
  const judged = new Map<unknown, ReturnType<typeof publicError>>();
  return errors.slice(0, limits.errors).map((error) => {
    // An error with no path comes from no resolver: it is about the operation or its variables.
    if (!error.path) return { message: error.message, extensions: { code: "BAD_USER_INPUT" } };
    const cause = error.originalError ?? error;
    if (!judged.has(cause)) judged.set(cause, publicError(cause, log));
    const { message, extensions } = judged.get(cause)!;
    return { message, path: error.path, extensions: { ...extensions } };
  });
}
