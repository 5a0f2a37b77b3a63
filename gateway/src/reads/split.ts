import type { Subgraph } from "@hotboard/subgraph-kit";
import { type FieldDefinitionNode, isNonNullType, Kind, print } from "graphql";
import { Part } from "../federation/part.ts";
import { type Field, isAllShared, isShared, type Selection } from "../operations/selection.ts";

/** A private scalar without arguments, which its owner can give for any entity by id alone. */
export interface ViewerField {
  owner: Subgraph;
  type: string;
  name: string;
  /** Its key in the owner's result. */
  alias: string;
  nullable: boolean;
}

/** Where one key of the response comes from. */
export type Layout = { key: string } & (
  | { from: "shared" }
  | { from: "apart" }
  | { from: "viewer"; field: ViewerField; idKey: string }
  | { from: "children"; children: Layout[] }
);

/** A query that mixes shared and private fields, taken apart. */
export interface Split {
  layout: Layout[];
  shared: Part;
  /** Root fields that must run as the viewer, such as `me`. */
  apart: Part | undefined;
  /** Every field apart is like `me`: private from the root and without arguments, so about the viewer alone. */
  apartIsAboutViewer: boolean;
  /** One `_entities` query for each subgraph that owns viewer fields. */
  viewerQueries: Map<Subgraph, string>;
}

/** The subgraph that resolves each `Type.field` of an entity. */
export function findOwners(subgraphs: Subgraph[]): Map<string, Subgraph> {
  const owners = new Map<string, Subgraph>();
  for (const subgraph of subgraphs) {
    for (const type of subgraph.typeDefs.definitions) {
      if (type.kind !== Kind.OBJECT_TYPE_DEFINITION && type.kind !== Kind.OBJECT_TYPE_EXTENSION) continue;
      if (!type.directives?.some((directive) => print(directive) === '@key(fields: "id")')) continue;
      for (const field of type.fields?.filter(needsOnlyId) ?? []) {
        owners.set(`${type.name.value}.${field.name.value}`, subgraph);
      }
    }
  }
  return owners;
}

function needsOnlyId(field: FieldDefinitionNode): boolean {
  const dependent = field.directives?.some(({ name }) => name.value === "requires" || name.value === "external");
  return !field.arguments?.length && !dependent;
}

/** Undefined when no root field has a shared part. */
export function split({ definition, fields }: Selection, owners: Map<string, Subgraph>): Split | undefined {
  const roots = fields.map((field) => ({ field, divided: divide(field, owners) }));
  const shared = roots.flatMap(({ divided }) => divided?.shared ?? []);
  if (shared.every((field) => field.definition.name === "__typename")) return undefined;
  const apart = roots.flatMap(({ field, divided }) => (divided ? [] : field));
  const layout = roots.map(({ field, divided }): Layout => divided?.layout ?? { key: field.key, from: "apart" });
  return {
    layout,
    shared: new Part(definition, shared),
    apart: apart.length > 0 ? new Part(definition, apart) : undefined,
    apartIsAboutViewer: apart.every((field) => !isShared(field.definition) && field.definition.args.length === 0),
    viewerQueries: toViewerQueries(viewerFields(layout)),
  };
}

/** A field without the viewer fields below it. Undefined if anything else in it is private. */
function divide(field: Field, owners: Map<string, Subgraph>): { layout: Layout; shared: Field } | undefined {
  const { key, definition, children } = field;
  if (isAllShared(field)) return { layout: { key, from: "shared" }, shared: field };
  if (!isShared(definition) || !children) return undefined;

  const layouts: Layout[] = [];
  const shared: Field[] = [];
  const id = idField(children);
  for (const child of children) {
    const divided = divide(child, owners);
    const viewerField = id && toViewerField(child, owners);
    if (divided) {
      layouts.push(divided.layout);
      shared.push(divided.shared);
    } else if (viewerField) {
      layouts.push({ key: child.key, from: "viewer", field: viewerField, idKey: id.key });
    } else {
      return undefined;
    }
  }
  if (id && !children.includes(id) && layouts.some(({ from }) => from === "viewer")) shared.push(id);
  return { layout: { key, from: "children", children: layouts }, shared: { ...field, children: shared } };
}

/** The selected `id` among these siblings, or a new one under a key that is free. */
function idField(siblings: Field[]): Field | undefined {
  const { parent } = siblings[0]!;
  const definition = parent.getFields().id;
  if (!definition || !isShared(definition)) return undefined;
  let key = "id";
  while (siblings.some((sibling) => sibling.key === key)) key += "_";
  const selected = siblings.find((sibling) => sibling.definition === definition);
  return selected ?? { key, parent, definition, arguments: [], children: undefined };
}

function toViewerField(
  { parent, definition, children }: Field,
  owners: Map<string, Subgraph>,
): ViewerField | undefined {
  const { name, type } = definition;
  const owner = owners.get(`${parent.name}.${name}`);
  if (!owner || children) return undefined;
  return { owner, type: parent.name, name, alias: `${parent.name}_${name}`, nullable: !isNonNullType(type) };
}

function viewerFields(layouts: Layout[]): ViewerField[] {
  return layouts.flatMap((layout) =>
    layout.from === "viewer" ? layout.field : layout.from === "children" ? viewerFields(layout.children) : [],
  );
}

function toViewerQueries(fields: ViewerField[]): Map<Subgraph, string> {
  const queries = new Map<Subgraph, string>();
  for (const [owner, owned] of Map.groupBy(fields, ({ owner }) => owner)) {
    const fragments = new Set(owned.map(({ type, alias, name }) => `...on ${type}{${alias}:${name}}`));
    const selection = [...fragments].sort().join("");
    queries.set(owner, `query($representations:[_Any!]!){_entities(representations:$representations){${selection}}}`);
  }
  return queries;
}
