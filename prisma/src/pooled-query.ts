import pg from "pg";

/** pg's types declare `submit` as a property, which `super` cannot reach. */
const Query = pg.Query as new (
  config: object,
  done: (error: Error | null, result: pg.QueryResult) => void,
) => object & {
  submit(wire: pg.Connection): void;
};

/**
 * A statement for a session that other clients share. It has no name, and may follow a preamble in the same round trip.
 * Messages before one Sync share a transaction, so the preamble's local settings hold for the statement and no longer.
 */
export class PooledQuery extends Query {
  readonly outcome: Promise<pg.QueryResult>;
  readonly query_timeout: number | undefined;
  readonly #preamble: () => string | null;

  /** `preamble` is asked once the statements before this one have ended. */
  constructor(config: pg.QueryConfig & { query_timeout?: number }, preamble: () => string | null) {
    const { promise, resolve, reject } = Promise.withResolvers<pg.QueryResult>();
    super({ ...config, name: undefined, queryMode: "extended" }, (error, results) =>
      error ? reject(error) : resolve([results].flat().at(-1)!),
    );
    this.outcome = promise;
    this.query_timeout = config.query_timeout;
    this.#preamble = preamble;
  }

  override submit(wire: pg.Connection): void {
    const text = this.#preamble();
    wire.stream.cork();
    try {
      if (text) {
        wire.parse({ name: "", text, types: [] }, true);
        wire.bind({}, true);
        wire.execute({}, true);
      }
      return super.submit(wire);
    } finally {
      wire.stream.uncork();
    }
  }
}
