import type { ErrorCode } from "@hotboard/core";
import {
  type ASTVisitor,
  type DocumentNode,
  GraphQLError,
  type GraphQLSchema,
  Kind,
  OverlappingFieldsCanBeMergedRule,
  parse,
  recommendedRules,
  specifiedRules,
  validate,
  type ValidationContext,
  type ValidationRule,
} from "graphql";
import { Refusal } from "../engine.ts";
import { operationLimits } from "../limits.ts";
import { type Fragments, measure, overLimit } from "./measure.ts";

export const MOST_ERRORS = 10;
const LONGEST_MESSAGE = 400;

/** Some of these take more than linear time, so they see only a document that has been measured. */
const SLOW_RULES = [...recommendedRules, OverlappingFieldsCanBeMergedRule];
const QUICK_RULES = [...specifiedRules.filter((rule) => !SLOW_RULES.includes(rule)), ReservedNamesRule];

/** A query text that is valid and within the limits. */
export interface Document {
  ast: DocumentNode;
  fragments: Fragments;
  /** The variables of its `@skip` and `@include`. */
  conditions: string[];
}

export function readDocument(schema: GraphQLSchema, query: string): Document {
  const ast = parseWithinLimit(query);
  const check = (rules: readonly ValidationRule[]): void => {
    const errors = validate(schema, ast, rules, { maxErrors: MOST_ERRORS });
    if (errors.length === 0) return;
    throw refusalOf(errors, errors[0]!.message.includes("introspection depth") ? "LIMIT_EXCEEDED" : "BAD_USER_INPUT");
  };
  check(QUICK_RULES);
  const fragments: Fragments = Object.create(null);
  for (const definition of ast.definitions) {
    if (definition.kind === Kind.FRAGMENT_DEFINITION) fragments[definition.name.value] = definition;
  }
  const conditions = measure(ast, fragments);
  check(SLOW_RULES);
  return { ast, fragments, conditions };
}

/** graphql-js repeats a bad value in its message, however long it is. The reason stands at the end. */
export function refusalOf(errors: readonly GraphQLError[], code: ErrorCode): Refusal {
  const half = LONGEST_MESSAGE / 2;
  return new Refusal(
    errors.map(({ message, locations }) => ({
      message: message.length > LONGEST_MESSAGE ? `${message.slice(0, half)} … ${message.slice(-half)}` : message,
      ...(locations && { locations }),
      extensions: { code },
    })),
  );
}

function parseWithinLimit(query: string): DocumentNode {
  try {
    return parse(query, { maxTokens: operationLimits.tokens });
  } catch (error) {
    if (error instanceof GraphQLError && error.message.endsWith("Parsing aborted.")) throw overLimit("tokens");
    throw error;
  }
}

/** One is no ordinary key to JavaScript, and federation sends the other to subgraphs. */
function ReservedNamesRule(context: ValidationContext): ASTVisitor {
  return {
    Name(node, key, parent) {
      const isVariable = (parent as { kind?: Kind }).kind === Kind.VARIABLE;
      if (node.value === "__proto__" ? key === "alias" || isVariable : node.value === "representations" && isVariable) {
        context.reportError(new GraphQLError(`The name "${node.value}" is reserved.`, { nodes: node }));
      }
    },
  };
}
