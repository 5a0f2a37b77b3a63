import {
  type FieldNode,
  getNullableType,
  type GraphQLOutputType,
  isListType,
  isNonNullType,
  Kind,
  type NameNode,
  type OperationDefinitionNode,
  print,
  type SelectionSetNode,
  visit,
} from "graphql";
import type { Field } from "../operations/selection.ts";

export type Data = Record<string, unknown>;

/** How to take one key of the response from what the subgraphs returned. */
interface Shape {
  key: string;
  /** A `__typename`, which needs no subgraph. */
  constant: string | undefined;
  /** Whether null is allowed for the field itself, and then for the items of each list that it nests. */
  nullable: boolean[];
  children: Shape[] | undefined;
}

/** Some or all of an operation's fields, as an operation of their own. */
export class Part {
  readonly query: string;
  readonly #shapes: Shape[];

  constructor({ operation, variableDefinitions }: OperationDefinitionNode, fields: Field[]) {
    const selectionSet = toSelectionSet(fields);
    const used = new Set<string>();
    visit(selectionSet, { Variable: ({ name }) => void used.add(name.value) });
    this.query = print({
      kind: Kind.OPERATION_DEFINITION,
      operation,
      variableDefinitions: variableDefinitions?.filter(({ variable }) => used.has(variable.name.value)),
      selectionSet,
    });
    this.#shapes = fields.map(toShape);
  }

  /** Exactly the selected keys, in order. Undefined if one is missing, or null where that is not allowed. */
  project(data: Data): Data | undefined {
    return projectObject(this.#shapes, data);
  }
}

const nameOf = (value: string): NameNode => ({ kind: Kind.NAME, value });

function toSelectionSet(fields: Field[]): SelectionSetNode {
  const selections = fields.map(({ key, definition: { name }, arguments: args, children }): FieldNode => ({
    kind: Kind.FIELD,
    alias: key === name ? undefined : nameOf(key),
    name: nameOf(name),
    arguments: args,
    selectionSet: children && toSelectionSet(children),
  }));
  // Every field was skipped, but a selection set cannot be empty.
  if (selections.length === 0) selections.push({ kind: Kind.FIELD, name: nameOf("__typename") });
  return { kind: Kind.SELECTION_SET, selections };
}

function toShape({ key, parent, definition, children }: Field): Shape {
  const constant = definition.name === "__typename" ? parent.name : undefined;
  return { key, constant, nullable: nullability(definition.type), children: children?.map(toShape) };
}

function nullability(type: GraphQLOutputType): boolean[] {
  const inner = getNullableType(type);
  return [!isNonNullType(type), ...(isListType(inner) ? nullability(inner.ofType) : [])];
}

function projectObject(shapes: Shape[], source: Data): Data | undefined {
  const object: Data = {};
  for (const shape of shapes) {
    const value = shape.constant ?? projectValue(shape, source[shape.key], 0);
    if (value === undefined) return undefined;
    object[shape.key] = value;
  }
  return object;
}

function projectValue(shape: Shape, value: unknown, level: number): unknown {
  if (value === null) return shape.nullable[level] ? null : undefined;
  // An alias such as `toString` finds a function where its value is missing.
  if (value === undefined || typeof value === "function") return undefined;
  if (level + 1 < shape.nullable.length) {
    const items = (value as unknown[]).map((item) => projectValue(shape, item, level + 1));
    return items.includes(undefined) ? undefined : items;
  }
  return shape.children ? projectObject(shape.children, value as Data) : value;
}
