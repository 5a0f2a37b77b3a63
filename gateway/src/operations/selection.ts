import { HotboardError } from "@hotboard/core";
import {
  type ArgumentNode,
  type FieldNode,
  getDirectiveValues,
  getNamedType,
  type GraphQLField,
  type GraphQLObjectType,
  type GraphQLSchema,
  isAbstractType,
  isLeafType,
  type OperationDefinitionNode,
  OperationTypeNode,
  SchemaMetaFieldDef,
  TypeMetaFieldDef,
  TypeNameMetaFieldDef,
} from "graphql";
import { collectFields, collectSubfields } from "graphql/execution/collectFields.js";
import { type Bucket, bucketAllowances, operationLimits } from "../limits.ts";
import { type Fragments, overLimit } from "./measure.ts";

export type FieldDefinition = GraphQLField<unknown, unknown>;

const META_FIELDS = new Map([SchemaMetaFieldDef, TypeMetaFieldDef, TypeNameMetaFieldDef].map((f) => [f.name, f]));

/** One key of the response. */
export interface Field {
  key: string;
  parent: GraphQLObjectType;
  definition: FieldDefinition;
  arguments: readonly ArgumentNode[];
  /** Undefined for a scalar. Under a union or an interface, those of each possible type, told apart by `parent`. */
  children: Field[] | undefined;
}

/** An operation as a plain tree: its fragments are merged in, and its `@skip` and `@include` are decided. */
export interface Selection {
  definition: OperationDefinitionNode;
  mutates: boolean;
  fields: Field[];
  fieldCount: number;
  /** True when every field is `@shared`, so one result serves every viewer. */
  shared: boolean;
  /** How many selected fields count against each rate limit. */
  buckets: [Bucket, number][];
}

export function select(
  supergraph: GraphQLSchema,
  definition: OperationDefinitionNode,
  fragments: Fragments,
  variables: Record<string, unknown>,
): Selection {
  const root = supergraph.getRootType(definition.operation);
  if (!root) throw new HotboardError("BAD_USER_INPUT", `This API has no ${definition.operation}s.`);
  const mutates = definition.operation === OperationTypeNode.MUTATION;
  const buckets = new Map<Bucket, number>();
  let fieldCount = 0;
  let shared = !mutates;

  function toFields(parent: GraphQLObjectType, collected: Map<string, readonly FieldNode[]>): Field[] {
    return [...collected].map(([key, nodes]) => {
      // Possible types multiply a selection that was within the limit as it was written.
      if (++fieldCount > operationLimits.selections) throw overLimit("selections");
      const { name, arguments: args = [] } = nodes[0]!;
      const field = META_FIELDS.get(name.value) ?? parent.getFields()[name.value]!;
      shared &&= isMeta(field) || isMeta(parent) || hasDirective(field, "shared");
      const bucket = bucketOf(supergraph, field, mutates && parent === root);
      if (bucket) buckets.set(bucket, (buckets.get(bucket) ?? 0) + 1);
      const children = typesOf(supergraph, field)?.flatMap((type) =>
        toFields(type, collectSubfields(supergraph, fragments, variables, type, nodes)),
      );
      return { key, parent, definition: field, arguments: args, children };
    });
  }

  const fields = toFields(root, collectFields(supergraph, fragments, variables, root, definition.selectionSet));
  return { definition, mutates, fields, fieldCount, shared, buckets: [...buckets] };
}

/** `__typename`, or a part of introspection. */
export function isMeta({ name }: { name: string }): boolean {
  return name.startsWith("__");
}

export function hasDirective({ astNode }: FieldDefinition, directive: string): boolean {
  return astNode?.directives?.some(({ name }) => name.value === directive) ?? false;
}

function typesOf(supergraph: GraphQLSchema, field: FieldDefinition): readonly GraphQLObjectType[] | undefined {
  const type = getNamedType(field.type);
  if (isLeafType(type)) return undefined;
  return isAbstractType(type) ? supergraph.getPossibleTypes(type) : [type as GraphQLObjectType];
}

function bucketOf(supergraph: GraphQLSchema, field: FieldDefinition, mutates: boolean): Bucket | undefined {
  if (!hasDirective(field, "throttle")) return mutates && !isMeta(field) ? "write" : undefined;
  const bucket = String(getDirectiveValues(supergraph.getDirective("throttle")!, field.astNode!)!.bucket);
  if (bucket === "none") return undefined;
  if (!Object.hasOwn(bucketAllowances, bucket)) throw new Error(`${field.name} names an unknown bucket, "${bucket}".`);
  return bucket as Bucket;
}
