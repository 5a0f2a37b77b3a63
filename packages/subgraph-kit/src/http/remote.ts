import { type Log, now, ownTurn, unavailable } from "@hotboard/core";
import type { FormattedExecutionResult } from "graphql";
import type { DomainGraph } from "../domain.ts";
import { readTypeDefs } from "../schema.ts";
import type { Subgraph } from "../subgraph.ts";
import { type Demand, type FeedReader, KEY_HEADER, type Provenance, subgraphKey } from "./protocol.ts";
import { Replica } from "./replica.ts";

const QUERY_TIMEOUT_MS = 3000;
/** Deleting a board or an account takes as long as it is large. */
const MUTATION_TIMEOUT_MS = 60_000;

export interface RemoteSubgraphDeps {
  name: string;
  graph: DomainGraph;
  /** The replicas that serve it, used in turn. */
  origins: string[];
  site: { secret: string };
  changes: FeedReader;
  log: Log;
}

type Reply = FormattedExecutionResult<Record<string, unknown>, { hotboard?: Provenance }>;

/** A subgraph in other processes, which looks to the gateway like one in its own. */
export function remoteSubgraph({
  name,
  graph,
  origins,
  site,
  changes,
  log,
}: RemoteSubgraphDeps): Subgraph & AsyncDisposable {
  const replicas = origins.map((origin) => new Replica(origin));
  const headers = { "content-type": "application/json", [KEY_HEADER]: subgraphKey(site.secret) };
  let turn = 0;

  /** A query may go to one replica after another; a mutation only while it certainly has not run. */
  async function send(body: string, isMutation: boolean): Promise<Reply> {
    const first = turn++;
    const timeout = isMutation ? MUTATION_TIMEOUT_MS : QUERY_TIMEOUT_MS;
    for (let i = 0; i < replicas.length; i++) {
      const replica = replicas[(first + i) % replicas.length]!;
      if (!replica.up) continue;
      try {
        const response = await replica.pool.request({
          method: "POST",
          path: `/${name}`,
          headers,
          body,
          headersTimeout: timeout,
          bodyTimeout: timeout,
        });
        if (response.statusCode === 200) return (await response.body.json()) as Reply;
        await response.body.dump();
        replica.suspect();
        if (response.statusCode === 403) log.error({ subgraph: name }, "a subgraph has another HOTBOARD_SECRET");
        if (response.statusCode === 404) log.error({ subgraph: name }, "a subgraph is not served at its URL");
      } catch (err) {
        log.debug({ err, subgraph: name }, "a subgraph did not answer");
        replica.suspect();
        if (isMutation && (err as NodeJS.ErrnoException).syscall !== "connect") break;
      }
    }
    const { message, extensions } = unavailable(`The ${name} service is unavailable. Try again shortly.`);
    return { errors: [{ message, extensions: { ...extensions } }] };
  }

  return {
    name,
    typeDefs: readTypeDefs(graph),
    async execute({ query, variables, mutates = false }, { scope, viewer, address, userAgent, requestId }) {
      const sentAt = now();
      const maxAgeMs = scope.notBefore === -Infinity ? null : sentAt - scope.notBefore;
      const hotboard: Demand = {
        caller: { viewer, address, userAgent, requestId },
        position: changes.position,
        maxAgeMs,
      };
      const { extensions, ...result } = await send(
        JSON.stringify({ query, variables, extensions: { hotboard } }),
        mutates,
      );
      await ownTurn();
      if (!extensions?.hotboard) return result;
      const { position, tags, ageMs } = extensions.hotboard;
      // Counted from the request, not the reply, so that the time on the wire makes a value older and never younger.
      scope.dependOn(tags, ageMs === null ? Infinity : sentAt - ageMs);
      // The fetches that fill in a mutation's payload must know of its changes. It is committed, whatever this does.
      if (mutates) await changes.catchUp(position).catch(() => {});
      return result;
    },
    async [Symbol.asyncDispose]() {
      await Promise.all(replicas.map((replica) => replica[Symbol.asyncDispose]()));
    },
  };
}
