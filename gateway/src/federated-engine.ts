import type { IncomingMessage } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { type Caller, HotboardError, now, ReadScope } from "@hotboard/core";
import { buildSchema, type FormattedExecutionResult, type GraphQLSchema, OperationTypeNode } from "graphql";
import { compose, type Supergraph } from "./compose.ts";
import type { GatewayDeps } from "./deps.ts";
import type { Answer, Engine, Operation, OperationParams } from "./engine.ts";
import { type Apollo, startApollo } from "./federation/apollo.ts";
import { Federation, toAnswer } from "./federation/federation.ts";
import { Gate } from "./gate.ts";
import { Cors } from "./http/cors.ts";
import { Guests } from "./http/guests.ts";
import { lanes, requestPoints } from "./limits.ts";
import { Operations } from "./operations/operations.ts";
import { Reader } from "./reads/reader.ts";
import { RecentWriters } from "./reads/recent-writers.ts";
import { Throttle } from "./throttle.ts";

const ABANDONED_WORK_MS = 3000;

/** Running totals, for metrics. */
export interface EngineCounts {
  responseCache: { hits: number; coalesced: number; fills: number };
  /** Requests refused for overload, by lane. */
  shed: Record<keyof typeof lanes, number>;
}

export class FederatedEngine implements Engine, AsyncDisposable {
  readonly schema: GraphQLSchema;
  readonly supergraph: GraphQLSchema;
  readonly apollo: Apollo;
  readonly operations: Operations;
  readonly throttle: Throttle;
  readonly guests: Guests;
  readonly cors: Cors;
  readonly #deps: GatewayDeps;
  readonly #federation: Federation;
  readonly #reader: Reader;
  readonly #writers = new RecentWriters();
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
    this.throttle = new Throttle(deps.rateLimits);
    this.guests = new Guests(deps.settings.trustedProxies);
    this.cors = new Cors(deps.settings);
    this.#deps = deps;
    this.#federation = new Federation(apollo, deps.subgraphs, deps.log);
    this.#reader = new Reader(this.#federation, deps.subgraphs, deps.changes);
  }

  get counts(): EngineCounts {
    return {
      responseCache: { ...this.#reader.counts },
      shed: { reads: this.#reads.refused, heavyReads: this.#heavyReads.refused, writes: this.#writes.refused },
    };
  }

  allowsOrigin(request: IncomingMessage): boolean {
    return this.cors.admits(request);
  }

  addressOf(request: IncomingMessage): string {
    return this.guests.of(request).address;
  }

  countRequest(address: string): Promise<void> {
    return this.throttle.request(address);
  }

  identify(request: IncomingMessage, authorization: string | undefined): Promise<Caller> {
    return this.authenticate(this.guests.of(request), authorization);
  }

  /** The second half of `identify`, for a transport that has work to do in between. */
  async authenticate(guest: Caller, authorization: string | undefined): Promise<Caller> {
    const token = authorization ? bearerToken(authorization) : undefined;
    await this.#deps.changes.sync();
    return token === undefined ? guest : { ...guest, viewer: await this.#deps.authenticate(token) };
  }

  prepare(params: OperationParams): Operation {
    return this.operations.prepare(params);
  }

  async receive(params: OperationParams, { address }: Caller): Promise<Operation> {
    if (!this.operations.knows(params.query)) await this.throttle.request(address, requestPoints.newDocument);
    return this.operations.prepare(params);
  }

  admit(operation: Operation, caller: Caller): Promise<void> {
    return this.throttle.operation(operation, caller);
  }

  answer(operation: Operation, caller: Caller): Promise<Answer> {
    if (operation.definition.operation === OperationTypeNode.MUTATION) return this.#write(operation, caller);
    const gate = operation.selection.buckets.length > 0 ? this.#heavyReads : this.#reads;
    return this.#reader.read(operation, caller, this.#writers.lastWrite(caller), gate);
  }

  execute({ selection, variables }: Operation, caller: Caller, scope: ReadScope): Promise<FormattedExecutionResult> {
    return this.#federation.run(this.#federation.whole(selection), variables, { ...caller, scope });
  }

  #write(operation: Operation, caller: Caller): Promise<Answer> {
    return this.#writes.run(async () => {
      const result = await this.execute(operation, caller, new ReadScope(this.#writers.lastWrite(caller)));
      if (operation.selection.writes) this.#writers.add(caller);
      return toAnswer(result);
    });
  }

  /** Work whose client has gone is still running, and would fail noisily once the stores had closed under it. */
  async [Symbol.asyncDispose](): Promise<void> {
    const gates = [this.#reads, this.#heavyReads, this.#writes];
    const giveUpAt = now() + ABANDONED_WORK_MS;
    while (!gates.every(({ idle }) => idle) && now() < giveUpAt) await sleep(20);
    await this.apollo[Symbol.asyncDispose]();
  }
}

function bearerToken(authorization: string): string {
  const token = /^Bearer +(\S+) *$/i.exec(authorization)?.[1];
  if (token) return token;
  throw new HotboardError("UNAUTHENTICATED", 'Send the token as "Bearer TOKEN", or no authorization at all.');
}
