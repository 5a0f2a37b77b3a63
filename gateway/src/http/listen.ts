import { once } from "node:events";
import type { Server as HttpServer } from "node:http";
import { type AddressInfo, createServer, Server } from "node:net";

const BACKLOG = 4096;
/** Node accepts one connection per listener in each turn of its loop, which under load is some twenty a second. */
const LISTENERS = 32;

export interface Listeners {
  port: number;
  /** Stops accepting, and resolves once every connection has ended. */
  close(): Promise<unknown>;
}

/**
 * Listens on one port many times over where the kernel allows it, so that a crowd gets in while the server is busy.
 * With `joining`, the port is one that a sibling process listens on, and the kernel spreads connections over both.
 */
export async function listen(
  server: HttpServer,
  host: string,
  wantedPort: number,
  joining = false,
): Promise<Listeners> {
  const reusePort = process.platform === "linux";
  const port = joining ? wantedPort : await requireFreePort(host, wantedPort);
  const others = Array.from({ length: reusePort ? LISTENERS - 1 : 0 }, () =>
    createServer({ allowHalfOpen: true, noDelay: true }, (socket) => server.emit("connection", socket)),
  );
  const listeners = [server, ...others];
  for (const each of listeners) await once(each.listen({ host, port, reusePort, backlog: BACKLOG }), "listening");
  // HTTP's own `close` would drop idle connections at once.
  const close = (each: Server): Promise<unknown> =>
    new Promise((resolve) => Server.prototype.close.call(each, resolve));
  return { port, close: () => Promise.all(listeners.map(close)) };
}

/** Otherwise a second Hotboard would share the port instead of reporting that it is taken. */
async function requireFreePort(host: string, port: number): Promise<number> {
  await using probe = createServer().listen({ host, port });
  await once(probe, "listening");
  return (probe.address() as AddressInfo).port;
}
