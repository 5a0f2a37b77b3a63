import { HotboardError, limits } from "@hotboard/core";
import { getNullableType, isListType, valueFromASTUntyped } from "graphql";
import { operationLimits } from "../limits.ts";
import { type Field, isMeta } from "./selection.ts";

/** How many values the result could hold. Throws past the limit. */
export function requireAffordable(fields: Field[], variables: Record<string, unknown>): number {
  const cost = costOf(fields, variables, undefined, operationLimits.assumedListSize);
  if (cost <= operationLimits.cost) return cost;
  throw new HotboardError(
    "LIMIT_EXCEEDED",
    `An operation may have a cost of at most ${operationLimits.cost}; this one has ${cost}. ` +
      "Each field costs 1, multiplied by the sizes of the lists around it.",
  );
}

/** A page size applies to the field's own list, or else to the lists directly below it, as in a connection. */
function costOf(
  fields: Field[],
  variables: Record<string, unknown>,
  sizeAbove: number | undefined,
  assumedSize: number,
): number {
  let cost = fields.length;
  for (const field of fields) {
    if (!field.children) continue;
    const size = pageSize(field, variables);
    const assumedBelow = isMeta(field.definition) ? operationLimits.assumedIntrospectionListSize : assumedSize;
    cost += isListType(getNullableType(field.definition.type))
      ? (size ?? sizeAbove ?? assumedSize) * costOf(field.children, variables, undefined, assumedBelow)
      : costOf(field.children, variables, size, assumedBelow);
  }
  return cost;
}

function pageSize(field: Field, variables: Record<string, unknown>): number | undefined {
  const argument = field.definition.args.find(({ name }) => name === "first" || name === "size");
  if (!argument) return undefined;
  const given = field.arguments.find(({ name }) => name.value === argument.name);
  const size = (given && valueFromASTUntyped(given.value, variables)) ?? argument.defaultValue;
  // The field's own resolver refuses a size that is out of range, and names the argument.
  return Math.min(Math.max(Number(size ?? Infinity), limits.pageSize.min), limits.pageSize.max);
}
