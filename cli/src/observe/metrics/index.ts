import { collectDefaultMetrics } from "@prometheus-io/client";
import type { Domains } from "../../domains.ts";
import type { Platform } from "../../platform.ts";
import type { Sink } from "../sink.ts";
import { measureCaches } from "./caches.ts";
import { Instruments } from "./instruments.ts";
import { measureRequests } from "./requests.ts";
import { serveMetrics } from "./server.ts";
import { measureStores } from "./stores.ts";
import { measureWork } from "./work.ts";

/** Measures this process, and serves the result until `stack` closes, or hands it to the supervisor to serve. */
export async function startMetrics(
  site: Platform & { domains: Domains },
  port: number,
  stack: AsyncDisposableStack,
): Promise<Sink> {
  const { settings, log, siblings: supervisor } = site;
  const instruments = new Instruments();
  const { registry } = instruments;
  collectDefaultMetrics({ register: registry });
  measureStores(instruments, site);
  measureCaches(instruments, site.caches);
  const sink = { ...measureRequests(instruments), ...measureWork(instruments, site) };

  if (!supervisor) {
    stack.use(await serveMetrics({ host: settings.host, port, log }, () => registry.metrics()));
  } else {
    registry.setDefaultLabels({ process: supervisor.number });
    supervisor.scrape = () => registry.metrics();
  }
  return sink;
}
