import { EXPIRY, type Stamp } from "@hotboard/cache";
import { type Caller, limits, type Log, metered, now, type Payer, publicError, type ReadScope } from "@hotboard/core";
import type { Subgraph, SubgraphFetch } from "@hotboard/subgraph-kit";
import type { FormattedExecutionResult } from "graphql";
import type { Spender } from "../budget/budget.ts";
import type { Operation } from "../engine.ts";
import type { Gate } from "../gate.ts";

/** A stalled database makes any statement slow, so one run pays no more than this for waiting. */
const MOST_WAIT_MS = 200;

export interface RunOptions {
  spender: Spender;
  /** Undefined for work that has passed a gate already. */
  gate: Gate | undefined;
  /** It is a search or the like, whose statements may be slow by its own doing. */
  heavy: boolean;
  /** The change feed's version, once the caller's own read of it has answered. */
  version: number;
  /** For a subscription, whose run takes no aged value from before it began, and gathers stamps. */
  live: boolean;
  log: Log;
}

/** One execution of an operation: how fresh it must be, who pays for it, and what has failed in it. */
export class Run implements Payer {
  readonly operation: Operation;
  readonly caller: Caller;
  readonly version: number;
  /** An aged value must have been read since. */
  readonly notBefore: number;
  readonly stamps: Stamp[] | undefined;
  /** The bytes that its fetches may still bring. */
  room: number = limits.responseBytes;
  finished = false;
  /** Why it is given up: overload, a spent budget or its size. Fetches that are under way still end first. */
  refusal: Error | undefined;
  readonly #options: RunOptions;
  #failures: Map<Subgraph, FormattedExecutionResult> | undefined;
  #begun = false;
  #chargedWaitMs = 0;

  constructor(operation: Operation, caller: Caller, options: RunOptions) {
    this.operation = operation;
    this.caller = caller;
    this.version = options.version;
    this.notBefore = now() - (options.live ? 0 : EXPIRY.physicalMs);
    this.stamps = options.live ? [] : undefined;
    this.#options = options;
  }

  charge(ms: number): void {
    if (!this.finished) this.#options.spender.charge(ms);
  }

  chargeWait(ms: number): void {
    const charged = this.#options.heavy ? Math.min(ms, MOST_WAIT_MS - this.#chargedWaitMs) : 0;
    this.#chargedWaitMs += charged;
    this.charge(charged);
  }

  metered<Result>(work: () => Result): Result {
    return this.#options.spender.counts ? metered(this, work) : work();
  }

  /** Runs work that no cache has saved, once the caller's budget and the process's load allow it. */
  async inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const { spender, gate, heavy } = this.#options;
    const start = (): Promise<Result> => {
      if (this.refusal) throw this.refusal;
      this.#begun = true;
      return work();
    };
    return spender.inTurn(gate ? () => gate.run(start, this.#begun) : start, heavy);
  }

  /** Never rejects: a subgraph that fails becomes an error in its result. */
  async fetch(
    subgraph: Subgraph,
    fetch: SubgraphFetch,
    caller: Caller,
    scope: ReadScope,
  ): Promise<FormattedExecutionResult> {
    const { viewer, address, userAgent, requestId } = caller;
    try {
      return await subgraph.execute(fetch, { viewer, address, userAgent, requestId, scope });
    } catch (error) {
      const { message, extensions } = publicError(error, this.#options.log);
      return { errors: [{ message, extensions: { ...extensions } }] };
    }
  }

  /** A subgraph that did not answer is not asked again in this run, so no timeout is waited for twice. */
  noteFailure(subgraph: Subgraph, result: FormattedExecutionResult): void {
    if (!result.data) (this.#failures ??= new Map()).set(subgraph, result);
  }

  failureOf(subgraph: Subgraph): FormattedExecutionResult | undefined {
    return this.#failures?.get(subgraph);
  }
}
