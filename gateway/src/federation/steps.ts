import type { GatewayConfig } from "@apollo/gateway";
import type { Subgraph } from "@hotboard/subgraph-kit";
import type { Fetches } from "./fetches.ts";
import type { Data } from "./part.ts";

type PlanListener = NonNullable<GatewayConfig["experimental_didResolveQueryPlan"]>;
export type QueryPlan = Parameters<PlanListener>[0]["queryPlan"];
type PlanNode = NonNullable<QueryPlan["node"]>;
type FetchNode = Extract<PlanNode, { kind: "Fetch" }>;

/** Merges what it fetches into `data`. False when a subgraph reported an error or lacked an entity. */
export type Step = (data: Data, variables: Data, fetches: Fetches) => Promise<boolean>;

/** A query plan as closures, for runs in which nothing goes wrong. Undefined for a plan that needs more than these do. */
export function toStep(
  node: PlanNode | undefined,
  subgraphs: Subgraph[],
  path: (string | number)[] = [],
): Step | undefined {
  switch (node?.kind) {
    case "Fetch":
      return toFetchStep(
        node,
        subgraphs.find(({ name }) => name === node.serviceName)!,
        path,
      );
    case "Flatten":
      return toStep(node.node, subgraphs, [...path, ...node.path]);
    case "Sequence":
    case "Parallel": {
      const steps = node.nodes.map((child) => toStep(child, subgraphs, path));
      if (!steps.every((step) => step !== undefined)) return undefined;
      return node.kind === "Sequence" ? inSequence(steps) : inParallel(steps);
    }
    default:
      return undefined;
  }
}

function inSequence(steps: Step[]): Step {
  return async (data, variables, fetches) => {
    for (const step of steps) if (!(await step(data, variables, fetches))) return false;
    return true;
  };
}

function inParallel(steps: Step[]): Step {
  return async (data, variables, fetches) =>
    !(await Promise.all(steps.map((step) => step(data, variables, fetches)))).includes(false);
}

function toFetchStep(node: FetchNode, subgraph: Subgraph, path: (string | number)[]): Step | undefined {
  const { operation: query, variableUsages = [], requires } = node;
  if (node.inputRewrites?.length || node.outputRewrites?.length || node.contextRewrites?.length) return undefined;
  const used = (variables: Data): Data => {
    const picked: Data = {};
    for (const name of variableUsages) if (Object.hasOwn(variables, name)) picked[name] = variables[name];
    return picked;
  };

  if (!requires) {
    if (path.length > 0) return undefined;
    return async (data, variables, fetches) => {
      const result = await fetches.make(subgraph, { query, variables: used(variables) });
      Object.assign(data, result.data);
      return !result.errors;
    };
  }

  if (!isKeyedById(requires)) return undefined;
  return async (data, variables, fetches) => {
    const entities: Data[] = [];
    collect(data, path, 0, entities);
    if (entities.length === 0) return true;
    const representations = entities.map(({ __typename, id }) => ({ __typename, id }));
    const result = await fetches.make(subgraph, { query, variables: { ...used(variables), representations } });
    const found = result.data?._entities as (Data | null)[] | undefined;
    if (result.errors || found?.length !== entities.length || found.includes(null)) return false;
    for (let i = 0; i < entities.length; i++) Object.assign(entities[i]!, found[i]);
    return true;
  };
}

function isKeyedById([fragment, ...others]: NonNullable<FetchNode["requires"]>): boolean {
  if (fragment?.kind !== "InlineFragment" || others.length > 0) return false;
  const names = fragment.selections.map((field) => field.kind === "Field" && !field.alias && field.name);
  return names.join() === "__typename,id";
}

/** In a path, "@" stands for every item of a list. */
function collect(value: unknown, path: (string | number)[], at: number, entities: Data[]): void {
  if (value === null || value === undefined) return;
  if (at === path.length) entities.push(value as Data);
  else if (path[at] === "@") for (const item of value as unknown[]) collect(item, path, at + 1, entities);
  else collect((value as Data)[path[at]!], path, at + 1, entities);
}
