import { EXPIRY, type Stamp } from "@hotboard/cache";
import { type Caller, limits, type Log, metered, now, type Payer, publicError, type ReadScope } from "@hotboard/core";
import type { Subgraph, SubgraphFetch } from "@hotboard/subgraph-kit";
import type { FormattedExecutionResult } from "graphql";
import type { Spender } from "../budget/budget.ts";
import type { Operation } from "../engine.ts";
import type { Gate } from "../gate.ts";
import { budgetLimits } from "../limits.ts";

/** A stalled database makes any statement slow, so one run pays no more than this for waiting. */
const MOST_WAIT_MS = 200;

export interface RunOptions {
  spender: Spender;
  /** Undefined for work that has passed a gate already. */
  gate: Gate | undefined;
  /** It is a search or the like, whose statements may be slow by its own doing. */
  heavy: boolean;
  /** Its work is timed in turns of its own, which costs a little. Any other run pays a flat price for each fetch. */
  timed: boolean;
  /** The change feed's version, once the caller's own read of it has answered. */
  version: number;
  /** For a subscription, whose run takes no aged value from before it began, and gathers stamps. */
  live: boolean;
  log: Log;
}

/** One execution of an operation: how fresh it must be, who pays for it, and what has failed in it. */
export class Run {
  readonly operation: Operation;
  readonly caller: Caller;
  readonly version: number;
  /** An aged value must have been read since. */
  readonly notBefore: number;
  readonly stamps: Stamp[] | undefined;
  /** The bytes that its fetches may still bring. */
  room: number = limits.responseBytes;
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
    this.#options.spender.charge(ms);
  }

  get timed(): boolean {
    return this.#options.timed;
  }

  /** Runs work at the spender's expense. `mayBeCostly` is for work that is timed whatever the run's size. */
  paying<Result>(work: () => Promise<Result>, mayBeCostly = false): Promise<Result> {
    const { spender, timed, heavy } = this.#options;
    if (!timed && !(mayBeCostly && spender.counts)) {
      spender.charge(budgetLimits.untimedFetchMs);
      return work();
    }
    const payer: Payer = {
      charge: (ms) => spender.charge(ms),
      chargeWait: heavy ? (ms) => this.#chargeWait(ms) : undefined,
    };
    return metered(payer, work);
  }

  /** Runs work that no cache has saved, once the caller's budget and the process's load allow it. */
  inTurn<Result>(work: () => Promise<Result>, mayBeCostly = false): Promise<Result> {
    const { spender, gate, heavy } = this.#options;
    const start = (): Promise<Result> => {
      this.#begun = true;
      return this.paying(() => {
        if (this.refusal) throw this.refusal;
        spender.requireTime();
        return work();
      }, mayBeCostly);
    };
    const pass = gate ? (): Promise<Result> => gate.run(start, this.#begun) : start;
    if (!this.timed) return pass();
    return spender.inTurn(pass, this.operation.cost > budgetLimits.smallCost ? "large" : heavy ? "heavy" : "small");
  }

  #chargeWait(ms: number): void {
    const charged = Math.min(ms, MOST_WAIT_MS - this.#chargedWaitMs);
    this.#chargedWaitMs += charged;
    this.charge(charged);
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
