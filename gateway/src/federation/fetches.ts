import { type Log, publicError } from "@hotboard/core";
import type { Subgraph, SubgraphFetch, SubgraphRequest } from "@hotboard/subgraph-kit";
import type { FormattedExecutionResult } from "graphql";

interface Made {
  subgraph: Subgraph;
  fetch: SubgraphFetch;
  result: FormattedExecutionResult;
}

/** The subgraph fetches of one execution. A second pass over the same plan is given their results again. */
export class Fetches {
  readonly #request: SubgraphRequest;
  readonly #log: Log;
  readonly #made: Made[] = [];

  constructor(request: SubgraphRequest, log: Log) {
    this.#request = request;
    this.#log = log;
  }

  /** Never rejects: a subgraph that fails becomes an error in its result. */
  async make(subgraph: Subgraph, fetch: SubgraphFetch): Promise<FormattedExecutionResult> {
    const result = await this.#execute(subgraph, fetch);
    this.#made.push({ subgraph, fetch, result });
    return result;
  }

  /** So no mutation runs twice, and no timeout is waited for twice. */
  async replay(subgraph: Subgraph, fetch: SubgraphFetch): Promise<FormattedExecutionResult> {
    const index = this.#made.findIndex((made) => made.subgraph === subgraph && isSame(made.fetch, fetch));
    return index < 0 ? this.#execute(subgraph, fetch) : this.#made.splice(index, 1)[0]!.result;
  }

  async #execute(subgraph: Subgraph, fetch: SubgraphFetch): Promise<FormattedExecutionResult> {
    try {
      return await subgraph.execute(fetch, this.#request);
    } catch (error) {
      const { message, extensions } = publicError(error, this.#log);
      return { errors: [{ message, extensions: { ...extensions } }] };
    }
  }
}

/** A plan's mutations run one after another, so their order alone tells them apart. */
function isSame(a: SubgraphFetch, b: SubgraphFetch): boolean {
  if (a.query.startsWith("mutation")) return b.query.startsWith("mutation");
  const entities = ({ variables }: SubgraphFetch): string => JSON.stringify(variables?.representations);
  return a.query === b.query && entities(a) === entities(b);
}
