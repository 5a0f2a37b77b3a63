import { type Caller, now, ReadScope } from "@hotboard/core";
import type { FormattedExecutionResult } from "graphql";
import { type Data, type Fragment, FragmentWriter, Incomplete } from "./fragment.ts";
import type { Run } from "./run.ts";
import { EVERYONE, ONE_REQUEST, type Step } from "./step.ts";

/** A fragment is as old as its oldest ingredient. Made from nearly expired ones, it would need fetching again at once. */
const OLDEST_INGREDIENT_MS = 500;

/** A fetch that met an error or a misplaced null. */
export class Failure {
  readonly step: Step;
  readonly result: FormattedExecutionResult;

  constructor(step: Step, result: FormattedExecutionResult) {
    this.step = step;
    this.result = result;
  }
}

export interface Fetched {
  outcome: Fragment | Failure;
  result: FormattedExecutionResult;
}

/** Makes one step's fetch. `version` is the change feed's, from before it. Throws only for a result that is too large. */
export async function fetchFragment(step: Step, ids: string[], run: Run, version: number): Promise<Fetched> {
  const { subgraph, query, entityType: __typename } = step;
  const variables = pick(run.operation.variables, step.variables);
  if (__typename) variables.representations = ids.map((id) => ({ __typename, id }));
  const scope = new ReadScope(Math.max(run.notBefore, now() - OLDEST_INGREDIENT_MS));
  const mutates = run.operation.selection.mutates && !__typename;
  const result = await run.fetch(subgraph, { query, variables, mutates }, callerFor(step, run.caller), scope);

  const rows = (__typename ? result.data?._entities : [result.data]) as (Data | null)[] | undefined;
  if (!result.errors && rows && (!__typename || rows.length === ids.length)) {
    const writer = new FragmentWriter(step, run.room);
    try {
      const { values, ids: idsBelow, size } = writer.write(rows);
      const tags = [...scope.tags];
      const fragment = {
        version,
        tags,
        readAt: scope.readAt,
        values,
        ids: idsBelow,
        below: [],
        size: size + 8 * tags.length,
      };
      run.room -= writer.bytes;
      return { outcome: fragment, result };
    } catch (error) {
      if (!(error instanceof Incomplete)) throw error;
    }
  }
  return { outcome: new Failure(step, result), result };
}

export function pick(variables: Data, names: Iterable<string>): Data {
  const picked: Data = {};
  for (const name of names) if (Object.hasOwn(variables, name)) picked[name] = variables[name];
  return picked;
}

/** A result that others may be given is made with no trace of who asked for it. */
function callerFor({ audience }: Step, caller: Caller): Caller {
  if (audience === ONE_REQUEST) return caller;
  return {
    viewer: audience === EVERYONE ? null : caller.viewer,
    address: "",
    userAgent: "",
    requestId: caller.requestId,
  };
}
