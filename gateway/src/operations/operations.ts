import { HotboardError, quote } from "@hotboard/core";
import { getOperationAST, getVariableValues, GraphQLError, type GraphQLSchema } from "graphql";
import { LRUCache } from "lru-cache";
import { type Operation, type OperationParams, Refusal } from "../engine.ts";
import { requireAffordable, type Sizing } from "./cost.ts";
import { type Document, MOST_ERRORS, readDocument, refusalOf } from "./document.ts";
import { overLimit } from "./measure.ts";
import { select, type Selection } from "./selection.ts";

const CACHE_BYTES = 12 * 2 ** 20;
const BYTES_PER_TOKEN = 400;
/** With its share of the query plans that hang from its selection. */
const BYTES_PER_FIELD = 1500;
const REQUEST_CACHE_CHARACTERS = 4_000_000;
const LONGEST_REMEMBERED_REQUEST = 16_000;

/** Turns what a client sent into an operation, and remembers each step of that in bounded memory. */
export class Operations {
  readonly #schema: GraphQLSchema;
  readonly #supergraph: GraphQLSchema;
  readonly #documents = this.#boundedCache<Document & { id: number }>();
  readonly #selections = this.#boundedCache<Selection>();
  readonly #byRequest = new Map<string, Operation>();
  /** For selections whose page sizes are fixed, as most are. */
  readonly #sizings = new WeakMap<Selection, Sizing>();
  #requestCharacters = 0;
  #documentCount = 0;

  constructor(schema: GraphQLSchema, supergraph: GraphQLSchema) {
    this.#schema = schema;
    this.#supergraph = supergraph;
  }

  prepare(params: OperationParams): Operation {
    try {
      return this.#prepare(params);
    } catch (error) {
      if (error instanceof GraphQLError) throw refusalOf([error], "BAD_USER_INPUT");
      // The stack runs out on values that nest thousands deep.
      const known = error instanceof RangeError ? overLimit("depth") : error;
      if (known instanceof HotboardError)
        throw new Refusal([{ message: known.message, extensions: { ...known.extensions } }]);
      throw error;
    }
  }

  /** The query that these very bytes meant before, which saves even parsing them as JSON. */
  recall(request: string): Operation | undefined {
    return this.#byRequest.get(request);
  }

  remember(request: string, operation: Operation): void {
    if (operation.selection.mutates || request.length > LONGEST_REMEMBERED_REQUEST) return;
    if (!this.#documents.has(operation.params.query)) return;
    if (this.#requestCharacters > REQUEST_CACHE_CHARACTERS) this.#forgetRequests();
    this.#requestCharacters += 500 + request.length;
    this.#byRequest.set(request, operation);
  }

  #prepare(params: OperationParams): Operation {
    const { query, operationName } = params;
    let document = this.#documents.get(query);
    if (!document) {
      document = { ...readDocument(this.#schema, query), id: ++this.#documentCount };
      this.#documents.set(query, document, { size: 4 * query.length + BYTES_PER_TOKEN * document.ast.tokenCount! });
    }

    const definition = getOperationAST(document.ast, operationName || undefined);
    if (!definition) {
      throw new GraphQLError(
        operationName
          ? `There is no operation named ${quote(operationName)}.`
          : 'Name one of the operations with "operationName".',
      );
    }
    const { errors, coerced: variables } = getVariableValues(
      this.#schema,
      definition.variableDefinitions ?? [],
      params.variables ?? {},
      { maxErrors: MOST_ERRORS },
    );
    if (errors) throw refusalOf(errors, "BAD_USER_INPUT");

    const decisions = JSON.stringify(document.conditions.map((name) => variables[name]));
    const variant = `${document.id} ${definition.name?.value} ${decisions}`;
    let selection = this.#selections.get(variant);
    if (!selection) {
      selection = select(this.#supergraph, definition, document.fragments, variables);
      // It keeps its document alive, so it pays for that too.
      const size =
        8 * query.length + BYTES_PER_TOKEN * document.ast.tokenCount! + BYTES_PER_FIELD * selection.fieldCount;
      this.#selections.set(variant, selection, { size });
    }

    let sizing = this.#sizings.get(selection);
    if (!sizing) {
      sizing = requireAffordable(selection.fields, variables);
      if (!sizing.varies) this.#sizings.set(selection, sizing);
    }
    return {
      params,
      document: document.ast,
      selection,
      variables,
      cost: sizing.cost,
      refusals: sizing.refusals,
      rootKeys: undefined,
    };
  }

  /** Remembered requests would keep whatever is evicted alive, and they are cheap to make again. */
  #boundedCache<Value extends object>(): LRUCache<string, Value> {
    return new LRUCache({ maxSize: CACHE_BYTES, dispose: () => this.#forgetRequests() });
  }

  #forgetRequests(): void {
    this.#byRequest.clear();
    this.#requestCharacters = 0;
  }
}
