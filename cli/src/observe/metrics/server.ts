import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Log } from "@hotboard/core";
import { prometheusContentType } from "@prometheus-io/client";

/** Serves `/metrics` on a port of its own. */
export async function serveMetrics(
  { host, port, log }: { host: string; port: number; log: Log },
  collect: () => Promise<string>,
): Promise<AsyncDisposable> {
  const server = createServer(async (request, response) => {
    if (request.url?.split("?")[0] !== "/metrics") return void response.writeHead(404).end();
    try {
      const text = await collect();
      response.writeHead(200, { "content-type": prometheusContentType }).end(text);
    } catch (err) {
      log.error({ err }, "could not collect the metrics");
      response.writeHead(500).end();
    }
  });
  await once(server.listen({ host, port }), "listening").catch((cause) => {
    const problem = `HOTBOARD_METRICS_PORT: cannot listen on port ${port} (${cause.code}).`;
    throw new Error(`${problem} Each command needs a free one of its own.`, { cause });
  });
  log.info({ port: (server.address() as AddressInfo).port }, "serving metrics");

  return {
    async [Symbol.asyncDispose]() {
      server.closeAllConnections();
      await server[Symbol.asyncDispose]();
    },
  };
}
