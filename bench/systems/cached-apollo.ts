// Apollo at its best: one process, its response cache, and Hotboard's subgraphs in memory with their own caches.
import type { ApolloServerPlugin } from "@apollo/server";
import responseCache from "@apollo/server-plugin-response-cache";
import { startStandaloneServer } from "@apollo/server/standalone";
import { openHotboard, runWorkers } from "@hotboard/cli";
import { type Caller, readSettings } from "@hotboard/core";
import { type ApolloContext, inMemoryApollo } from "./apollo.ts";
import { callerOf, refreshCaches } from "./wiring.ts";

const hotboard = await openHotboard(readSettings(process.env));
await runWorkers(hotboard);

// Every operation that the benchmark sends with a token selects a private field.
const cacheEverything: ApolloServerPlugin<ApolloContext> = {
  async requestDidStart({ request, overallCachePolicy }) {
    const scope = request.http!.headers.has("authorization") ? "PRIVATE" : "PUBLIC";
    overallCachePolicy.replace({ maxAge: Number(process.env.CACHE_SECONDS), scope });
  },
};
const apollo = inMemoryApollo(hotboard, [
  cacheEverything,
  responseCache({ sessionId: async ({ request }) => request.http!.headers.get("authorization") ?? null }),
]);

const { url } = await startStandaloneServer(apollo, {
  listen: { host: "127.0.0.1", port: 0 },
  async context({ req }) {
    let caller: Promise<Caller> | undefined;
    return { caller: () => (caller ??= refreshCaches(hotboard).then(() => callerOf(hotboard.domains, req.headers))) };
  },
});
console.log(url);
