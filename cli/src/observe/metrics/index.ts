import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { collectDefaultMetrics } from "@prometheus-io/client";
import type { Domains } from "../../domains.ts";
import type { Platform } from "../../platform.ts";
import type { Sink } from "../sink.ts";
import { measureCaches } from "./caches.ts";
import { Instruments } from "./instruments.ts";
import { measureRequests } from "./requests.ts";
import { measureStores } from "./stores.ts";
import { measureWork } from "./work.ts";

/** Serves `/metrics` on a port of its own. */
export async function startMetrics(
  site: Platform & { domains: Domains },
  port: number,
): Promise<Sink & AsyncDisposable> {
  const { settings, log } = site;
  const instruments = new Instruments();
  const { registry } = instruments;
  collectDefaultMetrics({ register: registry });
  measureStores(instruments, site);
  measureCaches(instruments, site.caches);
  const sink = { ...measureRequests(instruments), ...measureWork(instruments, site) };

  const server = createServer(async (request, response) => {
    if (request.url?.split("?")[0] !== "/metrics") return void response.writeHead(404).end();
    try {
      const text = await registry.metrics();
      response.writeHead(200, { "content-type": registry.contentType }).end(text);
    } catch (err) {
      log.error({ err }, "could not collect the metrics");
      response.writeHead(500).end();
    }
  });
  await once(server.listen({ host: settings.host, port }), "listening").catch((cause) => {
    const problem = `HOTBOARD_METRICS_PORT: cannot listen on port ${port} (${cause.code}).`;
    throw new Error(`${problem} Each process needs a free one of its own.`, { cause });
  });
  log.info({ port: (server.address() as AddressInfo).port }, "serving metrics");

  return {
    ...sink,
    async [Symbol.asyncDispose]() {
      server.closeAllConnections();
      await server[Symbol.asyncDispose]();
    },
  };
}
