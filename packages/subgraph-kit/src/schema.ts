import { readFileSync } from "node:fs";
import { buildSubgraphSchema, type GraphQLResolverMap } from "@apollo/subgraph";
import { HotboardError, limits, ownTurn, requestIds, requireStorable } from "@hotboard/core";
import {
  type DocumentNode,
  getNamedType,
  getNullableType,
  type GraphQLField,
  type GraphQLInputType,
  type GraphQLSchema,
  type GraphQLUnionType,
  isInputObjectType,
  isListType,
  isObjectType,
  parse,
} from "graphql";
import type { DomainGraph, SubgraphRequest } from "./domain.ts";
import { requireScalarFormat, scalars } from "./scalars.ts";

type Field = GraphQLField<unknown, SubgraphRequest>;

export function readTypeDefs(graph: Pick<DomainGraph, "schemaFile">): DocumentNode {
  const files = [new URL("../shared.graphql", import.meta.url), graph.schemaFile];
  return parse(files.map((file) => readFileSync(file, "utf8")).join("\n"));
}

/** An executable subgraph schema, with the rules that hold for every field built in. */
export function buildSchema(graph: DomainGraph, afterWrite?: () => Promise<void>): GraphQLSchema {
  const resolvers = { ...scalars, ...graph.resolvers } as GraphQLResolverMap;
  const schema = buildSubgraphSchema([{ typeDefs: readTypeDefs(graph), resolvers }]);
  for (const type of Object.values(schema.getTypeMap())) {
    if (!isObjectType(type) || type.name.startsWith("__")) continue;
    for (const field of Object.values(type.getFields())) {
      if (field.args.length > 0 && !field.name.startsWith("_")) checkArguments(field);
      if (isUnpagedList(field)) countItems(field);
      if (type === schema.getMutationType() && afterWrite) followWrite(field, afterWrite);
    }
  }
  passPlainEntities(schema, resolvers);
  return schema;
}

/** Apollo makes several promises per entity, even where a subgraph only adds fields to a key and has nothing to load. */
function passPlainEntities(schema: GraphQLSchema, resolvers: GraphQLResolverMap): void {
  const field = schema.getQueryType()?.getFields()._entities;
  if (!field) return;
  const { resolve } = field;
  const entities = (schema.getType("_Entity") as GraphQLUnionType).getTypes();
  const plain = new Set(entities.map(String).filter((name) => !("__resolveReference" in (resolvers[name] ?? {}))));
  field.resolve = (source, args: { representations: ({ __typename: string } | null)[] }, context, info) =>
    args.representations.every((each) => plain.has(each?.__typename as string))
      ? args.representations
      : resolve!(source, args, context, info);
}

function checkArguments(field: Field): void {
  const { resolve } = field;
  if (!resolve) return;
  field.resolve = (source, args, context, info) => {
    for (const { name, type } of field.args) checkInput(name, type, args[name]);
    return resolve(source, args, context, info);
  };
}

function checkInput(name: string, type: GraphQLInputType, value: unknown): void {
  if (value == null) return;
  const named = getNamedType(type);
  if (isListType(getNullableType(type))) {
    for (const item of value as unknown[]) checkInput(name, named, item);
  } else if (isInputObjectType(named)) {
    for (const field of Object.values(named.getFields())) {
      checkInput(field.name, field.type, (value as Record<string, unknown>)[field.name]);
    }
  } else {
    if (typeof value === "string") requireStorable(name, value);
    requireScalarFormat(name, named.name, value);
  }
}

function isUnpagedList({ name, type, args }: Field): boolean {
  const isList = isListType(getNullableType(type)) && isObjectType(getNamedType(type));
  return isList && !name.startsWith("_") && !args.some((argument) => argument.name === "first");
}

/** The gateway can only guess how long these are, so their real cost is counted here, before any item is resolved. */
function countItems(field: Field): void {
  const { resolve } = field;
  if (!resolve) return;
  const counted = new WeakMap<SubgraphRequest, number>();
  field.resolve = async (source, args, context, info) => {
    const items = (await resolve(source, args, context, info)) as unknown[] | null;
    const width = info.fieldNodes[0]!.selectionSet!.selections.length;
    const cost = (counted.get(context) ?? 0) + (items?.length ?? 0) * width;
    counted.set(context, cost);
    if (cost <= limits.operationCost) return items;
    throw new HotboardError(
      "LIMIT_EXCEEDED",
      `"${field.name}" would give over ${limits.operationCost} values. Select fewer.`,
    );
  };
}

/** Lets the outbox see which request a write's events come from, and the payload see the write. */
function followWrite(field: Field, afterWrite: () => Promise<void>): void {
  const { resolve } = field;
  if (!resolve || field.astNode?.directives?.some(({ name }) => name.value === "eventual")) return;
  field.resolve = async (source, args, context, info) => {
    const result = await requestIds.run([context.requestId], resolve, source, args, context, info);
    if (isObjectType(getNamedType(field.type))) await afterWrite().then(ownTurn);
    return result;
  };
}
