import type { IncomingMessage } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { Stamp } from "@hotboard/cache";
import { type Caller, HotboardError, now } from "@hotboard/core";
import { buildSchema, type GraphQLSchema } from "graphql";
import type { Spender } from "./budget/budget.ts";
import { Budgets } from "./budget/budgets.ts";
import { compose, type Supergraph } from "./compose.ts";
import type { GatewayDeps } from "./deps.ts";
import type { Admitted, Answer, Engine, Operation, OperationParams, Visit } from "./engine.ts";
import { type Apollo, startApollo } from "./federation/apollo.ts";
import { Gate } from "./gate.ts";
import { Cors } from "./http/cors.ts";
import { Guests } from "./http/guests.ts";
import { budgetLimits, lanes } from "./limits.ts";
import { Operations } from "./operations/operations.ts";
import { Executor } from "./reads/executor.ts";
import { tooLargeAnswer } from "./reads/response.ts";
import { Run } from "./reads/run.ts";
import { Throttle } from "./throttle.ts";

const ABANDONED_WORK_MS = 3000;
/** A browser sends these for a proxy in front of the site, with every request. They are not Hotboard's to judge. */
const OTHERS_CREDENTIALS = /^(Basic|Digest|Negotiate|NTLM) /i;

/** Running totals, for metrics. */
export interface EngineCounts {
  fragments: Executor["counts"];
  /** Requests refused for overload, by lane. */
  shed: Record<keyof typeof lanes, number>;
}

export class FederatedEngine implements Engine, AsyncDisposable {
  readonly schema: GraphQLSchema;
  readonly supergraph: GraphQLSchema;
  readonly apollo: Apollo;
  readonly operations: Operations;
  readonly budgets: Budgets;
  readonly cors: Cors;
  readonly #deps: GatewayDeps;
  readonly #throttle: Throttle;
  readonly #guests: Guests;
  readonly #executor: Executor;
  readonly #reads = new Gate(lanes.reads);
  readonly #heavyReads = new Gate(lanes.heavyReads);
  readonly #writes = new Gate(lanes.writes);

  static async start(deps: GatewayDeps): Promise<FederatedEngine> {
    const composed = compose(deps.subgraphs);
    return new FederatedEngine(deps, composed, await startApollo(composed.sdl, deps.subgraphs, deps.log));
  }

  private constructor(deps: GatewayDeps, { sdl, apiSchema }: Supergraph, apollo: Apollo) {
    this.schema = apiSchema;
    this.supergraph = buildSchema(sdl, { assumeValidSDL: true });
    this.apollo = apollo;
    this.operations = new Operations(this.schema, this.supergraph);
    this.budgets = new Budgets(deps.settings.rateLimitFactor);
    this.cors = new Cors(deps.settings);
    this.#deps = deps;
    this.#throttle = new Throttle(deps.rateLimits);
    this.#guests = new Guests(deps.settings.trustedProxies);
    this.#executor = new Executor(apollo, deps.subgraphs, apiSchema, deps.changes);
  }

  get counts(): EngineCounts {
    return {
      fragments: { ...this.#executor.counts },
      shed: { reads: this.#reads.refused, heavyReads: this.#heavyReads.refused, writes: this.#writes.refused },
    };
  }

  allowsOrigin(request: IncomingMessage): boolean {
    return this.cors.admits(request);
  }

  visitOf(request: IncomingMessage): Visit {
    const guest = this.#guests.of(request);
    return { guest, budget: this.budgets.of(guest.address) };
  }

  async count({ guest, budget }: Visit): Promise<void> {
    try {
      await this.#throttle.request(guest.address);
      budget.requireTime();
    } catch (error) {
      if (budget.ignoresRefusals()) await sleep(1000);
      throw error;
    }
  }

  async identify(guest: Caller, authorization: string | undefined): Promise<Caller> {
    const token = bearerToken(authorization);
    await this.#deps.changes.sync();
    return token === undefined ? guest : { ...guest, viewer: await this.#deps.authenticate(token) };
  }

  async admit({ guest, budget }: Visit, authorization: string | undefined, read: () => Operation): Promise<Admitted> {
    const operation = budget.spend(read);
    const caller = await this.identify(guest, authorization);
    await this.#throttle.operation(operation, caller);
    return { operation, caller, budget };
  }

  answer({ operation, caller, budget }: Admitted): Answer | Promise<Answer> {
    const { mutates, buckets } = operation.selection;
    budget.requireTime();
    const gate = mutates ? undefined : buckets.length > 0 ? this.#heavyReads : this.#reads;
    const run = this.#run(operation, caller, budget, gate, false);
    if (!mutates) return this.#execute(run, () => this.#executor.query(run));
    return this.#writes.run(async () => this.#execute(run, () => this.#executor.mutate(run)));
  }

  async follow(query: OperationParams, caller: Caller, spender: Spender): Promise<Answer & { stamps: Stamp[] }> {
    const startedAt = now();
    const operation = this.operations.prepare(query);
    spender.charge(now() - startedAt);
    const run = this.#run(operation, caller, spender, undefined, true);
    return { ...(await this.#execute(run, () => this.#executor.query(run))), stamps: run.stamps! };
  }

  #run(operation: Operation, caller: Caller, spender: Spender, gate: Gate | undefined, live: boolean): Run {
    const { changes, log } = this.#deps;
    const heavy = gate === this.#heavyReads;
    const seemsCheap = !heavy && operation.cost <= budgetLimits.smallCost && spender.isLightUser;
    // Chosen by chance, so that no caller can tell which operation will give it away.
    const timed = spender.counts && (!seemsCheap || Math.random() < budgetLimits.shareTimed);
    return new Run(operation, caller, {
      spender,
      gate,
      heavy,
      timed,
      version: changes.version,
      live,
      log,
    });
  }

  /** Runs an operation at its spender's expense. */
  #execute(run: Run, execute: () => Answer | Promise<Answer>): Answer | Promise<Answer> {
    const paid = (answer: Answer): Answer => {
      run.charge(answer.length / budgetLimits.bytesPerMs);
      return answer;
    };
    const tooLarge = (error: unknown): Answer => {
      if (!(error instanceof HotboardError) || error.extensions.code !== "LIMIT_EXCEEDED") throw error;
      return paid(tooLargeAnswer(error));
    };
    try {
      const startedAt = now();
      const answer = execute();
      run.charge(now() - startedAt);
      return answer instanceof Promise ? answer.then(paid, tooLarge) : paid(answer);
    } catch (error) {
      return tooLarge(error);
    }
  }

  /** Work whose client has gone is still running, and would fail noisily once the stores had closed under it. */
  async [Symbol.asyncDispose](): Promise<void> {
    const gates = [this.#reads, this.#heavyReads, this.#writes];
    const giveUpAt = now() + ABANDONED_WORK_MS;
    while (gates.some(({ pending }) => pending > 0) && now() < giveUpAt) await sleep(20);
    this.budgets[Symbol.dispose]();
    await this.apollo[Symbol.asyncDispose]();
  }
}

function bearerToken(authorization: string | undefined): string | undefined {
  if (!authorization) return undefined;
  const token = /^Bearer +(\S+) *$/i.exec(authorization)?.[1];
  if (token || OTHERS_CREDENTIALS.test(authorization)) return token;
  throw new HotboardError("UNAUTHENTICATED", 'Send the token as "Bearer TOKEN", or no authorization at all.');
}
