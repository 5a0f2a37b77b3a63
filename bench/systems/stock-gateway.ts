// A default Apollo gateway. It checks a token once per request, and passes the caller on in a header.
import { ApolloGateway, RemoteGraphQLDataSource } from "@apollo/gateway";
import { ApolloServer } from "@apollo/server";
import { startStandaloneServer } from "@apollo/server/standalone";
import { createDomains, graphsOf, openHotboard } from "@hotboard/cli";
import { readSettings } from "@hotboard/core";
import { compose } from "@hotboard/gateway";
import { readTypeDefs } from "@hotboard/subgraph-kit";
import { callerOf, passThrough } from "./wiring.ts";

process.env.APOLLO_TELEMETRY_DISABLED = "true";

const hotboard = await openHotboard(readSettings(process.env));
const domains = createDomains({ ...hotboard, caches: passThrough });

const gateway = new ApolloGateway({
  supergraphSdl: compose([...graphsOf({ domains })].map(([name, graph]) => ({ name, typeDefs: readTypeDefs(graph) })))
    .sdl,
  buildService: ({ name }) =>
    new RemoteGraphQLDataSource({
      url: `${process.env.SUBGRAPHS}/${name}`,
      willSendRequest: ({ request, context }) =>
        void request.http?.headers.set("x-caller", JSON.stringify(context.caller)),
    }),
});

const { url } = await startStandaloneServer(new ApolloServer({ gateway }), {
  listen: { host: "127.0.0.1", port: 0 },
  context: async ({ req }) => ({ caller: await callerOf(domains, req.headers) }),
});
console.log(url);
