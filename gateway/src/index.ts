import { once } from "node:events";
import { type AddressInfo, isIPv6 } from "node:net";
import type { GatewayDeps } from "./deps.ts";
import { type EngineCounts, FederatedEngine } from "./federated-engine.ts";
import { createHttpServer, drain } from "./http/server.ts";
import { attachLive, type LiveCounts } from "./live/index.ts";

export { compose } from "./compose.ts";
export type { RequestReport } from "./engine.ts";
export { Guests } from "./http/guests.ts";
export * from "./limits.ts";
export { FEED_REQUEST_ID } from "./live/feed.ts";

/** Room for a crowd that reconnects at once. The system may cap it lower. */
const BACKLOG = 16_384;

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
  // The server is not closed until its WebSockets are, so the two stop side by side.
  starting.defer(async () => void (await Promise.all([drain(server), live[Symbol.asyncDispose]()])));
  await once(server.listen({ host, port, backlog: BACKLOG }), "listening");
  const started = starting.move();
  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    counts: () => ({ ...engine.counts, live: live.counts() }),
    [Symbol.asyncDispose]: () => started.disposeAsync(),
  };
}
