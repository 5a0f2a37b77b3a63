import { HotboardError } from "@hotboard/core";
import { type DocumentNode, type FieldNode, type FragmentDefinitionNode, Kind, type SelectionSetNode } from "graphql";
import { operationLimits } from "../limits.ts";

const NOUNS = {
  tokens: "tokens",
  depth: "levels of depth",
  selections: "selections",
  aliases: "aliases",
  directives: "directives",
  fragmentSpreads: "fragment spreads",
  repeats: "repeats of one field",
} as const;

export type Fragments = Record<string, FragmentDefinitionNode>;

export function overLimit(limit: keyof typeof NOUNS): HotboardError {
  return new HotboardError(
    "LIMIT_EXCEEDED",
    `An operation may have at most ${operationLimits[limit]} ${NOUNS[limit]}.`,
  );
}

/**
 * Walks a document as if its fragments were written out, and throws at the first limit that it passes. So it takes
 * a bounded time even on fragments that multiply, which rules that count first and compare afterwards do not.
 * Returns the variables of its `@skip` and `@include`.
 */
export function measure(document: DocumentNode, fragments: Fragments): string[] {
  const conditions = new Set<string>();
  const totals = { selections: 0, aliases: 0, directives: 0, fragmentSpreads: 0 };
  const add = (limit: keyof typeof totals, amount = 1): void => {
    if ((totals[limit] += amount) > operationLimits[limit]) throw overLimit(limit);
  };

  function walk({ selections }: SelectionSetNode, siblings: Siblings, depth: number): void {
    if (depth > operationLimits.depth) throw overLimit("depth");
    for (const selection of selections) {
      add("selections");
      add("directives", selection.directives?.length ?? 0);
      for (const { value } of selection.directives?.flatMap((directive) => directive.arguments ?? []) ?? []) {
        if (value.kind === Kind.VARIABLE) conditions.add(value.name.value);
      }
      if (selection.kind === Kind.FIELD) {
        if (selection.alias) add("aliases");
        const children = countRepeat(siblings, selection);
        if (selection.selectionSet) walk(selection.selectionSet, children, depth + 1);
      } else if (selection.kind === Kind.FRAGMENT_SPREAD) {
        add("fragmentSpreads");
        walk(fragments[selection.name.value]!.selectionSet, siblings, depth);
      } else {
        walk(selection.selectionSet, siblings, depth);
      }
    }
  }

  for (const definition of document.definitions) {
    if (definition.kind === Kind.OPERATION_DEFINITION) walk(definition.selectionSet, new Map(), 1);
  }
  return [...conditions];
}

type Siblings = Map<string, { repeats: number; children: Siblings }>;

/** Comparing two fields prints their arguments, so each thousand characters of those count as one more repeat. */
function countRepeat(siblings: Siblings, { alias, name, arguments: args }: FieldNode): Siblings {
  const key = (alias ?? name).value;
  const seen = siblings.get(key);
  if (!seen) return siblings.set(key, { repeats: 1, children: new Map() }).get(key)!.children;
  const argumentLength = args?.length ? args.at(-1)!.loc!.end - args[0]!.loc!.start : 0;
  seen.repeats += 1 + Math.floor(argumentLength / 1000);
  if (seen.repeats > operationLimits.repeats) throw overLimit("repeats");
  return seen.children;
}
