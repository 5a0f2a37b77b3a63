import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";

const DEFAULT_PORTS = { "postgres:": 5432, "postgresql:": 5432, "redis:": 6379, "http:": 80 };

/** Where a URL's server listens, and the same URL for a port on loopback. A bare path is a Redis socket. */
function locate(serverUrl) {
  if (serverUrl.startsWith("/")) return { target: { path: serverUrl }, via: (port) => `redis://127.0.0.1:${port}` };
  const url = new URL(serverUrl);
  const serverPort = Number(url.port || DEFAULT_PORTS[url.protocol]);
  const socketDir = url.searchParams.get("host");
  const target = socketDir
    ? { path: join(socketDir, `.s.PGSQL.${serverPort}`) }
    : { host: url.hostname, port: serverPort };
  url.searchParams.delete("host");
  return { target, via: (port) => Object.assign(url, { hostname: "127.0.0.1", port }).href };
}

/**
 * Stands between Hotboard and one of a test's own servers, as a network that can fail. Use its `url` instead:
 *
 *     await using redis = await startProxy(site.env.REDIS_URL);
 *     const gateway = await site.addGateway({ REDIS_URL: redis.url });
 */
export async function startProxy(serverUrl) {
  let server = locate(serverUrl);
  const links = new Set<{ from; to }>();
  let state = "open";

  function link(from, to) {
    const direction = { from, to };
    links.add(direction);
    from.on("error", () => {});
    from.on("close", () => {
      links.delete(direction);
      to.destroySoon();
    });
    if (state === "open") from.pipe(to);
  }

  const listener = createServer({ noDelay: true }, (client) => {
    if (state === "cut" || !server) return void client.resetAndDestroy();
    const upstream = connect({ ...server.target, noDelay: true });
    link(client, upstream);
    link(upstream, client);
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");

  function cut() {
    state = "cut";
    for (const { from } of links) from.destroy();
  }

  return {
    url: server.via(listener.address().port),

    /** Follows a server that has restarted on another port. Null stands for one that is down. */
    retarget(url) {
      server = url && locate(url);
    },

    /** Drops every connection, and resets new ones until `resume`. */
    cut,

    /** Keeps connections open and accepts new ones, but passes nothing on until `resume`. */
    hang() {
      state = "hung";
      for (const { from, to } of links) from.unpipe(to);
    },

    /** Whatever was held back arrives late, as it would on a network. */
    resume() {
      if (state === "hung") for (const { from, to } of links) from.pipe(to);
      state = "open";
    },

    async [Symbol.asyncDispose]() {
      cut();
      await listener[Symbol.asyncDispose]();
    },
  };
}
