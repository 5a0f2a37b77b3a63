import { isIPv6 } from "node:net";
import type { GatewayDeps } from "./deps.ts";
import { type EngineCounts, FederatedEngine } from "./federated-engine.ts";
import { listen } from "./http/listen.ts";
import { createHttpServer, drain } from "./http/server.ts";
import { attachLive, type LiveCounts } from "./live/index.ts";

export { compose } from "./compose.ts";
export type { RequestReport } from "./engine.ts";
export { Guests } from "./http/guests.ts";
export * from "./limits.ts";
export { FEED_REQUEST_ID } from "./live/feed.ts";

export interface Gateway extends AsyncDisposable {
  url: string;
  counts(): EngineCounts & { live: LiveCounts };
}

export async function startGateway(deps: GatewayDeps): Promise<Gateway> {
  const { host, port } = deps.settings;
  await using starting = new AsyncDisposableStack();
  const engine = starting.use(await FederatedEngine.start(deps));
  const server = createHttpServer(engine, deps);
  const live = attachLive(server, engine, deps);
  const listeners = await listen(server, host, port, deps.siblings?.havePort).catch(async (error: unknown) => {
    await live[Symbol.asyncDispose]();
    throw error;
  });
  // The server is not closed until its WebSockets are, so the two stop side by side.
  starting.defer(async () => void (await Promise.all([drain(server, listeners), live[Symbol.asyncDispose]()])));
  const started = starting.move();
  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${listeners.port}`,
    counts: () => ({ ...engine.counts, live: live.counts() }),
    [Symbol.asyncDispose]: () => started.disposeAsync(),
  };
}
