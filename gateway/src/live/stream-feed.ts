import type { GraphQLFormattedError } from "graphql";
import { Feed, PUSH_EVERY_MS, RETRY_MS, type Subscriber } from "./feed.ts";
import { AFTER, CURSOR } from "./twin.ts";

type Item = Record<string, unknown> & { [CURSOR]: string };

/** Sends each item after a subscriber's cursor. Subscribers at one cursor share a read, so all soon share one. */
export class StreamFeed extends Feed {
  protected async round(audience: Subscriber[]): Promise<number> {
    const keepingUp = audience.filter(({ lagging }) => !lagging);
    const cohorts = Map.groupBy(keepingUp, ({ position }) => position!);
    const rests = await Promise.all([...cohorts].map(([cursor, cohort]) => this.#advance(cursor, cohort)));
    return rests.reduce((shortest, rest) => Math.min(shortest, rest), rests[0] ?? PUSH_EVERY_MS);
  }

  async #advance(cursor: string, cohort: Subscriber[]): Promise<number> {
    const { query, variables, responseKey, stream } = this.twin;
    const reading = await this.read({ query, variables: { ...variables, [AFTER]: cursor } }, cohort);
    if (!reading) return RETRY_MS;
    if (this.endedBy(reading, cohort)) return PUSH_EVERY_MS;
    if (reading.failed) {
      this.wake();
      return RETRY_MS;
    }
    const items = JSON.parse(String(reading.result)).data[responseKey] as Item[] | null;
    if (!items?.length) return PUSH_EVERY_MS;

    const results = items.map(({ [CURSOR]: _, ...item }, index) =>
      Buffer.from(JSON.stringify({ data: { [responseKey]: item }, errors: errorsOfItem(reading.errors, index) })),
    );
    await this.deliver(cohort, results, items.at(-1)![CURSOR]);
    if (items.length < stream!.pageSize) return PUSH_EVERY_MS;
    this.wake();
    return 0;
  }
}

/** The errors under one item of the list, with paths as if it stood alone, and those that name no item. */
function errorsOfItem(
  errors: readonly GraphQLFormattedError[] = [],
  index: number,
): GraphQLFormattedError[] | undefined {
  const own = errors
    .filter(({ path }) => typeof path?.[1] !== "number" || path[1] === index)
    .map((error) => ({ ...error, path: error.path?.toSpliced(1, 1) }));
  return own.length > 0 ? own : undefined;
}
