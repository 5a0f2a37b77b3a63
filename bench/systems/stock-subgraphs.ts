// Hotboard's own subgraphs, each behind a default Apollo Server, with no cache and a transaction per write.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { ApolloServer, HeaderMap } from "@apollo/server";
import { createDomains, graphsOf, openHotboard, runWorkers } from "@hotboard/cli";
import { readSettings } from "@hotboard/core";
import { buildSchema } from "@hotboard/subgraph-kit";
import { updatePerView } from "./stock-views.ts";
import { commitEach, passThrough, subgraphRequest } from "./wiring.ts";

const hotboard = await openHotboard(readSettings(process.env));
await runWorkers(hotboard);

const stock = { ...hotboard, caches: passThrough, committer: commitEach, viewStore: updatePerView(hotboard) };
const domains = createDomains(stock);
const subgraphs = new Map(
  [...graphsOf({ domains })].map(([name, graph]) => [
    `/${name}`,
    { graph, apollo: new ApolloServer({ schema: buildSchema(graph) }) },
  ]),
);
for (const { apollo } of subgraphs.values()) await apollo.start();

const server = createServer({ keepAliveTimeout: 65_000 }, async (request, response) => {
  const { graph, apollo } = subgraphs.get(request.url!)!;
  const {
    status = 200,
    headers,
    body,
  } = await apollo.executeHTTPGraphQLRequest({
    httpGraphQLRequest: {
      method: "POST",
      headers: new HeaderMap([["content-type", "application/json"]]),
      search: "",
      body: await json(request).catch(() => ({})),
    },
    context: async () => graph.context(subgraphRequest(JSON.parse(String(request.headers["x-caller"])))),
  });
  response.writeHead(status, Object.fromEntries(headers)).end(body.kind === "complete" ? body.string : "");
});
server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}`));
