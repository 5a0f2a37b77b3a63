import { sizeOf } from "@hotboard/cache";
import type { Log } from "@hotboard/core";
import type { Subgraph, SubgraphRequest } from "@hotboard/subgraph-kit";
import type { FormattedExecutionResult } from "graphql";
import type { Answer } from "../engine.ts";
import { operationLimits } from "../limits.ts";
import type { Selection } from "../operations/selection.ts";
import type { Apollo } from "./apollo.ts";
import { Fetches } from "./fetches.ts";
import { type Data, Part } from "./part.ts";
import { type Step, toStep } from "./steps.ts";

const TOO_LARGE: FormattedExecutionResult = {
  errors: [
    {
      message: `A response may hold at most ${operationLimits.responseMegabytes} MiB. Ask for fewer rows.`,
      extensions: { code: "LIMIT_EXCEEDED" },
    },
  ],
  data: null,
};

/**
 * Apollo plans each operation and runs it once. Its executor costs more than the subgraphs' own work, so later runs
 * follow its plan directly. A run that meets an error or a misplaced null goes back to Apollo, with the results that
 * it has so far: Apollo alone decides what a partial response looks like.
 */
export class Federation {
  readonly #apollo: Apollo;
  readonly #subgraphs: Subgraph[];
  readonly #log: Log;
  readonly #wholes = new WeakMap<Selection, Part>();
  /** A promise while Apollo is planning, so that a burst of one new operation is planned once. */
  readonly #steps = new WeakMap<Part, Promise<Step | undefined>>();

  constructor(apollo: Apollo, subgraphs: Subgraph[], log: Log) {
    this.#apollo = apollo;
    this.#subgraphs = subgraphs;
    this.#log = log;
  }

  whole(selection: Selection): Part {
    let part = this.#wholes.get(selection);
    if (!part) this.#wholes.set(selection, (part = new Part(selection.definition, selection.fields)));
    return part;
  }

  async run(part: Part, variables: Data, request: SubgraphRequest): Promise<FormattedExecutionResult> {
    const fetches = new Fetches(request, this.#log);
    const planned = this.#steps.get(part);
    const step = planned && (await planned);
    const merged: Data = {};
    const data = step && (await step(merged, variables, fetches)) ? part.project(merged) : undefined;
    const result = data ? { data } : await this.#runInApollo(part, variables, fetches);
    // Aliases repeat a long text for free until it is serialised.
    return sizeOf(result.data) > operationLimits.responseMegabytes * 2 ** 20 ? TOO_LARGE : result;
  }

  async #runInApollo(part: Part, variables: Data, fetches: Fetches): Promise<FormattedExecutionResult> {
    const planning = this.#steps.has(part) ? undefined : Promise.withResolvers<Step | undefined>();
    if (planning) this.#steps.set(part, planning.promise);
    try {
      const result = await this.#apollo.execute(part.query, variables, {
        fetches,
        onPlan: ({ node }) => planning?.resolve(toStep(node, this.#subgraphs)),
      });
      return { ...result, data: (result.data && part.project(result.data)) ?? null };
    } finally {
      planning?.resolve(undefined);
    }
  }
}

export function isComplete({ data, errors, extensions }: FormattedExecutionResult): boolean {
  return Boolean(data) && !errors && !extensions;
}

export function toAnswer(result: FormattedExecutionResult): Answer {
  return {
    body: Buffer.from(JSON.stringify(result)),
    complete: isComplete(result),
    etag: undefined,
    errors: result.errors,
  };
}
