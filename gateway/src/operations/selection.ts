import { HotboardError } from "@hotboard/core";
import {
  type ArgumentNode,
  type FieldNode,
  getDirectiveValues,
  getNamedType,
  type GraphQLField,
  type GraphQLObjectType,
  type GraphQLSchema,
  isObjectType,
  type OperationDefinitionNode,
  OperationTypeNode,
  SchemaMetaFieldDef,
  TypeMetaFieldDef,
  TypeNameMetaFieldDef,
} from "graphql";
import { collectFields, collectSubfields } from "graphql/execution/collectFields.js";
import { type Bucket, bucketAllowances } from "../limits.ts";
import type { Fragments } from "./measure.ts";

export type FieldDefinition = GraphQLField<unknown, unknown>;

const META_FIELDS = new Map([SchemaMetaFieldDef, TypeMetaFieldDef, TypeNameMetaFieldDef].map((f) => [f.name, f]));

/** One key of the response. */
export interface Field {
  key: string;
  parent: GraphQLObjectType;
  definition: FieldDefinition;
  arguments: readonly ArgumentNode[];
  /** Undefined for a scalar. */
  children: Field[] | undefined;
}

/** An operation as a plain tree: its fragments are merged in, and its `@skip` and `@include` are decided. */
export interface Selection {
  id: number;
  definition: OperationDefinitionNode;
  fields: Field[];
  shared: boolean;
  /** How many selected fields count against each rate limit. */
  buckets: [Bucket, number][];
  /** Its caller is promised to read its effect at once. */
  writes: boolean;
}

let selections = 0;

export function select(
  supergraph: GraphQLSchema,
  definition: OperationDefinitionNode,
  fragments: Fragments,
  variables: Record<string, unknown>,
): Selection {
  const root = supergraph.getRootType(definition.operation);
  if (!root) throw new HotboardError("BAD_USER_INPUT", `This API has no ${definition.operation}s.`);
  const isMutation = definition.operation === OperationTypeNode.MUTATION;
  const buckets = new Map<Bucket, number>();

  function toFields(parent: GraphQLObjectType, collected: Map<string, readonly FieldNode[]>): Field[] {
    return [...collected].map(([key, nodes]) => {
      const { name, arguments: args = [] } = nodes[0]!;
      const field = META_FIELDS.get(name.value) ?? parent.getFields()[name.value]!;
      const bucket = bucketOf(supergraph, field, isMutation && parent === root);
      if (bucket) buckets.set(bucket, (buckets.get(bucket) ?? 0) + 1);
      const type = getNamedType(field.type);
      const children = isObjectType(type)
        ? toFields(type, collectSubfields(supergraph, fragments, variables, type, nodes))
        : undefined;
      return { key, parent, definition: field, arguments: args, children };
    });
  }

  const fields = toFields(root, collectFields(supergraph, fragments, variables, root, definition.selectionSet));
  return {
    id: ++selections,
    definition,
    fields,
    shared: !isMutation && fields.every(isAllShared),
    buckets: [...buckets],
    writes: isMutation && fields.some((field) => !isMeta(field.definition) && !has(field.definition, "eventual")),
  };
}

/** `__typename`, or the way into introspection. */
export function isMeta({ name }: FieldDefinition): boolean {
  return name.startsWith("__");
}

export function isShared(definition: FieldDefinition): boolean {
  return has(definition, "shared");
}

export function isAllShared({ definition, children = [] }: Field): boolean {
  return isMeta(definition) || (isShared(definition) && children.every(isAllShared));
}

function has({ astNode }: FieldDefinition, directive: string): boolean {
  return astNode?.directives?.some(({ name }) => name.value === directive) ?? false;
}

function bucketOf(supergraph: GraphQLSchema, field: FieldDefinition, mutates: boolean): Bucket | undefined {
  if (!has(field, "throttle")) return mutates && !isMeta(field) ? "write" : undefined;
  const bucket = String(getDirectiveValues(supergraph.getDirective("throttle")!, field.astNode!)!.bucket);
  if (bucket === "none") return undefined;
  if (!Object.hasOwn(bucketAllowances, bucket)) throw new Error(`${field.name} names an unknown bucket, "${bucket}".`);
  return bucket as Bucket;
}
