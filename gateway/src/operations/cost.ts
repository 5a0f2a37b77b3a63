import { HotboardError, limits } from "@hotboard/core";
import { pageSizeError } from "@hotboard/subgraph-kit";
import { getNullableType, isListType, Kind, valueFromASTUntyped } from "graphql";
import { operationLimits } from "../limits.ts";
import { type Field, isMeta } from "./selection.ts";

/** What the page sizes in an operation come to. */
export interface Sizing {
  /** Whether one of them is a variable. */
  varies: boolean;
  cost: number;
  /** By root key: the first page size in or below it that is out of range. Such a root is not run. */
  refusals: Map<string, HotboardError>;
}

/** Throws if the result could hold more values than the limit. */
export function requireAffordable(roots: Field[], variables: Record<string, unknown>): Sizing {
  const sizing: Sizing = { varies: false, cost: 0, refusals: new Map() };

  /** A page size applies to the field's own list, or else to the lists directly below it, as in a connection. */
  function costOf(field: Field, root: Field, sizeAbove: number | undefined, assumedSize: number): number {
    if (!field.children) return 1;
    const size = pageSize(field, root);
    const assumedBelow = isMeta(field.definition) ? operationLimits.assumedIntrospectionListSize : assumedSize;
    const isList = isListType(getNullableType(field.definition.type));
    let below = 0;
    for (const child of field.children) below += costOf(child, root, isList ? undefined : size, assumedBelow);
    return 1 + (isList ? (size ?? sizeAbove ?? assumedSize) : 1) * below;
  }

  function pageSize(field: Field, root: Field): number | undefined {
    const argument = field.definition.args.find(({ name }) => name === "first" || name === "size");
    if (!argument) return undefined;
    const given = field.arguments.find(({ name }) => name.value === argument.name)?.value;
    if (given?.kind === Kind.VARIABLE) sizing.varies = true;
    const size = Number(
      (given && valueFromASTUntyped(given, variables)) ?? argument.defaultValue ?? limits.pageSize.max,
    );
    const error = sizing.refusals.has(root.key) ? undefined : pageSizeError(argument.name, size);
    if (error) sizing.refusals.set(root.key, error);
    return size;
  }

  let cost = 0;
  for (const root of roots) {
    const own = costOf(root, root, undefined, operationLimits.assumedListSize);
    if (!sizing.refusals.has(root.key)) cost += own;
  }
  if (cost <= limits.operationCost) return { ...sizing, cost };
  throw new HotboardError(
    "LIMIT_EXCEEDED",
    `An operation may have a cost of at most ${limits.operationCost}; this one has ${cost}. ` +
      "Each field costs 1, multiplied by the sizes of the lists around it.",
  );
}
