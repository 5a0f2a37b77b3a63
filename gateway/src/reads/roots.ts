import { hash } from "node:crypto";
import type { Subgraph } from "@hotboard/subgraph-kit";
import { execute, type FormattedExecutionResult, type GraphQLSchema, Kind, parse } from "graphql";
import { OperationPrinter } from "../operations/print.ts";
import type { Field, Selection } from "../operations/selection.ts";
import { Ownership } from "./ownership.ts";
import { isTypename, Planner } from "./plan.ts";
import type { Step } from "./step.ts";

/** A root field of an operation, and how to answer it. */
export interface Root {
  field: Field;
  /** The value of a `__typename`, as JSON. */
  constant: string | undefined;
  /** Undefined for what only Apollo can run. */
  step: Step | undefined;
  /** The same for root fields that ask for the same thing, in whichever operation. */
  signature: string;
  /** Those that it or any field below it uses. */
  variables: string[];
}

/** Plans each selection once. */
export class Roots {
  readonly #ownership: Ownership;
  readonly #introspection: Subgraph;
  readonly #planned = new WeakMap<Selection, Root[]>();

  constructor(subgraphs: Subgraph[], apiSchema: GraphQLSchema) {
    this.#ownership = new Ownership(subgraphs);
    this.#introspection = {
      name: "introspection",
      typeDefs: { kind: Kind.DOCUMENT, definitions: [] },
      execute: async ({ query, variables }) =>
        execute({ schema: apiSchema, document: parse(query), variableValues: variables }) as FormattedExecutionResult,
    };
  }

  of(selection: Selection): Root[] {
    let roots = this.#planned.get(selection);
    if (!roots) this.#planned.set(selection, (roots = this.#plan(selection)));
    return roots;
  }

  #plan({ definition, fields, mutates }: Selection): Root[] {
    const planner = new Planner(this.#ownership, this.#introspection, definition);
    return fields.map((field) => {
      const constant = isTypename(field) ? `"${field.parent.name}"` : undefined;
      const printer = new OperationPrinter(definition);
      const text = mutates ? "" : printer.field({ ...field, key: field.definition.name });
      const step = constant ? undefined : planner.root(field);
      return { field, constant, step, signature: hash("sha256", text, "base64url"), variables: [...printer.variables] };
    });
  }
}
