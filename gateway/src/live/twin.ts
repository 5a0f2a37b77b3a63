import { HotboardError } from "@hotboard/core";
import {
  type ArgumentNode,
  type DocumentNode,
  type FieldNode,
  getArgumentValues,
  getDirectiveValues,
  type GraphQLField,
  Kind,
  type NameNode,
  OperationTypeNode,
  parseType,
  print,
  type SelectionNode,
  separateOperations,
  type VariableDefinitionNode,
  visit,
} from "graphql";
import { collectFields } from "graphql/execution/collectFields.js";
import type { Engine, Operation } from "../engine.ts";

/** Starts the names that are added to a client's operation, to keep them apart from its own. */
const OURS = "_live_";
export const AFTER = `${OURS}after`;
export const CURSOR = `${OURS}cursor`;

export interface Query {
  query: string;
  variables: Record<string, unknown>;
}

/** The query that serves a subscription. Subscriptions that mean the same have equal ones. */
export interface Twin extends Query {
  /** Where the client expects the result. */
  responseKey: string;
  /** With the arguments filled in, but not `{viewer}`. */
  topic: string;
  shared: boolean;
  cost: number;
  stream?: {
    /** The cursor that the client gave. */
    after: string | undefined;
    /** Asks for the present cursor, as `start`. */
    start: Query;
    pageSize: number;
  };
}

/** Reads the field's `@live`, and turns the subscription into a query with the same selection. */
export function twinOf(engine: Engine, operation: Operation): Twin {
  const { responseKey, nodes, field } = rootField(engine, operation);
  const { astNode } = engine.supergraph.getSubscriptionType()!.getFields()[field.name]!;
  const live = getDirectiveValues(engine.supergraph.getDirective("live")!, astNode!) as Record<string, string>;
  const queries = engine.schema.getQueryType()!.getFields();
  const twinField = queries[live.twin!]!;
  const args = getArgumentValues(field, nodes[0]!, operation.variables);
  const selections = nodes.flatMap((node) => node.selectionSet?.selections ?? []);

  const stream = live.start
    ? {
        after: (args.after ?? undefined) as string | undefined,
        start: buildQuery(operation, "start", queries[live.start]!, args, []),
        pageSize: twinField.args.find(({ name }) => name === "first")!.defaultValue as number,
      }
    : undefined;
  const query = stream
    ? buildQuery(operation, responseKey, twinField, { ...args, after: "" }, [...selections, SELECT_CURSOR])
    : buildQuery(operation, responseKey, twinField, args, selections);
  const topic = live.topic!.replace(/\{(\w+)\}/g, (whole, name) => (name in args ? String(args[name]) : whole));
  const { selection, cost } = engine.operations.prepare(query);
  return { ...query, responseKey, topic, stream, shared: selection.shared, cost };
}

function rootField({ schema }: Engine, { document, selection: { definition }, variables }: Operation) {
  const type = schema.getSubscriptionType()!;
  const fragments = Object.fromEntries(fragmentsOf(document).map((fragment) => [fragment.name.value, fragment]));
  const [first, ...others] = collectFields(schema, fragments, variables, type, definition.selectionSet);
  const field = first && type.getFields()[first[1][0]!.name.value];
  if (!field || others.length > 0)
    throw new HotboardError("BAD_USER_INPUT", "A subscription selects exactly one field.");
  return { responseKey: first[0], nodes: first[1], field };
}

/** Arguments travel as variables, so that one query plan serves every article. */
function buildQuery(
  { document, selection: { definition }, params }: Operation,
  alias: string,
  field: GraphQLField<unknown, unknown>,
  args: Record<string, unknown>,
  selections: SelectionNode[],
): Query {
  const values = { ...params.variables };
  const declared: VariableDefinitionNode[] = [...(definition.variableDefinitions ?? [])];
  const given = field.args.filter(({ name }) => args[name] !== undefined);
  const argumentNodes = given.map(({ name, type }): ArgumentNode => {
    const variable = { kind: Kind.VARIABLE, name: nameNode(OURS + name) } as const;
    declared.push({ kind: Kind.VARIABLE_DEFINITION, variable, type: parseType(String(type)) });
    values[OURS + name] = args[name];
    return { kind: Kind.ARGUMENT, name: nameNode(name), value: variable };
  });
  const root: FieldNode = {
    ...fieldNode(alias, field.name),
    arguments: argumentNodes,
    selectionSet: setOf(selections),
  };
  const query = {
    kind: Kind.OPERATION_DEFINITION,
    operation: OperationTypeNode.QUERY,
    selectionSet: setOf([root]),
  } as const;

  // A fragment or a variable that is left unused would make the query invalid.
  const pruned = separateOperations({ kind: Kind.DOCUMENT, definitions: [query, ...fragmentsOf(document)] })[""]!;
  const used = new Set<string>();
  visit(pruned, { Variable: ({ name }) => void used.add(name.value) });
  const variableDefinitions = declared.filter(({ variable }) => used.has(variable.name.value));
  return {
    query: print({ ...pruned, definitions: [{ ...query, variableDefinitions }, ...fragmentsOf(pruned)] }),
    variables: Object.fromEntries([...used].filter((name) => Object.hasOwn(values, name)).map((n) => [n, values[n]])),
  };
}

const fragmentsOf = ({ definitions }: DocumentNode) =>
  definitions.filter((definition) => definition.kind === Kind.FRAGMENT_DEFINITION);

const nameNode = (value: string): NameNode => ({ kind: Kind.NAME, value });

const setOf = (selections: SelectionNode[]) => ({ kind: Kind.SELECTION_SET, selections }) as const;

const fieldNode = (alias: string, name: string): FieldNode => ({
  kind: Kind.FIELD,
  alias: nameNode(alias),
  name: nameNode(name),
});

const SELECT_CURSOR = fieldNode(CURSOR, "cursor");
