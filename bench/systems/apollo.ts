import { ApolloGateway } from "@apollo/gateway";
import { ApolloServer, type ApolloServerPlugin } from "@apollo/server";
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginInlineTraceDisabled,
} from "@apollo/server/plugin/disabled";
import { type Hotboard, localSubgraphs } from "@hotboard/cli";
import type { Caller } from "@hotboard/core";
import { compose } from "@hotboard/gateway";
import { subgraphRequest } from "./wiring.ts";

export interface ApolloContext {
  /** Asked for at each fetch from a subgraph, so that a cached response costs no look at its token. */
  caller(): Promise<Caller>;
}

/** Apollo Gateway over Hotboard's subgraphs, which it calls in memory. */
export function inMemoryApollo(
  hotboard: Pick<Hotboard, "domains" | "changes" | "log">,
  plugins: ApolloServerPlugin<ApolloContext>[] = [],
): ApolloServer<ApolloContext> {
  process.env.APOLLO_TELEMETRY_DISABLED = "true";
  const subgraphs = localSubgraphs(hotboard);
  const gateway = new ApolloGateway({
    supergraphSdl: compose(subgraphs).sdl,
    buildService({ name }) {
      const subgraph = subgraphs.find((candidate) => candidate.name === name)!;
      return {
        process: async ({ request: { query, variables }, context }) =>
          subgraph.execute({ query: query!, variables }, subgraphRequest(await context.caller())) as never,
      };
    },
  });
  return new ApolloServer<ApolloContext>({
    gateway,
    stopOnTerminationSignals: false,
    plugins: [ApolloServerPluginCacheControlDisabled(), ApolloServerPluginInlineTraceDisabled(), ...plugins],
  });
}
