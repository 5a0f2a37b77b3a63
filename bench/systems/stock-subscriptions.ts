// Stock graphql-ws, at its best: each result is read once, and its only work per socket is to execute and serialise.
// It takes its results from a whole Hotboard in this process, so everything before the fan-out is the same.
import { EventEmitter, on, once } from "node:events";
import { createServer, request as forward } from "node:http";
import type { AddressInfo } from "node:net";
import { localSubgraphs, openHotboard, runGateway, runWorkers } from "@hotboard/cli";
import { readSettings } from "@hotboard/core";
import { compose } from "@hotboard/gateway";
import { buildSchema, printSchema } from "graphql";
import { createClient } from "graphql-ws";
import { useServer } from "graphql-ws/use/ws";
import { WebSocket, WebSocketServer } from "ws";

const hotboard = await openHotboard(readSettings(process.env));
await runWorkers(hotboard);
const gateway = await runGateway(hotboard);

const results = new EventEmitter().setMaxListeners(0);
let latest: unknown;
results.on("result", (result) => (latest = result));
createClient({ url: `${gateway.url.replace("http", "ws")}/graphql`, webSocketImpl: WebSocket }).subscribe(
  { query: process.env.SUBSCRIPTION! },
  { next: ({ data }) => results.emit("result", data), error: console.error, complete() {} },
);
await once(results, "result");

async function* hotArticles(): AsyncGenerator {
  const later = on(results, "result");
  yield latest;
  for await (const [result] of later) yield result;
}

// Plain scalars, since the values are already serialised.
const schema = buildSchema(printSchema(compose(localSubgraphs(hotboard)).apiSchema));
const server = createServer((request, response) => {
  const { method, headers } = request;
  request.pipe(forward(`${gateway.url}/graphql`, { method, headers }, (answer) => answer.pipe(response)));
});
useServer({ schema, roots: { subscription: { hotArticles } } }, new WebSocketServer({ server }));
await once(server.listen(0, "127.0.0.1"), "listening");
console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
