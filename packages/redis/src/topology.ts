import { Cluster, Redis, type RedisOptions } from "ioredis";

/** Code must suit a cluster: a command or script may touch only keys that share one `{hash tag}`. */
export type RedisClient = Redis | Cluster;

const SEVERAL_HOSTS = /^(rediss?)\+(sentinel|cluster):\/\/(?:(.*)@)?([^/?]+)(.*)$/;

const retryStrategy = (attempt: number): number => Math.min(attempt * 50, 500);

/**
 * Connects to one server (`redis://`, or a socket's path), to the master that Sentinels name
 * (`redis+sentinel://HOST:PORT,HOST:PORT/MASTER`), or to a cluster (`redis+cluster://HOST:PORT,HOST:PORT`).
 * `rediss` in place of `redis` turns TLS on.
 */
export function connectTo(url: string, given: RedisOptions): RedisClient {
  // The ready check calls INFO, which a user may lack. A server that is still loading says so to each command.
  const options = { connectTimeout: 2000, keepAlive: 10_000, enableReadyCheck: false, ...given };
  const match = SEVERAL_HOSTS.exec(url);
  if (!match) return new Redis(url, { retryStrategy, ...options });

  const [, scheme, topology, credentials = "", hosts = "", rest = ""] = match;
  const { username, password, pathname, searchParams } = new URL(`redis://${credentials}@host${rest}`);
  const tls = scheme === "rediss" ? {} : undefined;
  const access = { username: decodeURIComponent(username), password: decodeURIComponent(password), tls };
  const nodes = hosts.split(",").map((host) => {
    const { hostname, port } = new URL(`redis://${host}`);
    return { host: hostname.replace(/^\[|\]$/g, ""), port: Number(port || (topology === "sentinel" ? 26_379 : 6379)) };
  });

  if (topology === "sentinel") {
    return new Redis({
      ...options,
      ...access,
      retryStrategy,
      name: decodeURIComponent(pathname.slice(1)),
      sentinels: nodes,
      sentinelPassword: searchParams.get("sentinelPassword") ?? access.password,
      sentinelTLS: tls,
      enableTLSForSentinelMode: Boolean(tls),
      sentinelCommandTimeout: 1000,
      sentinelRetryStrategy: retryStrategy,
      failoverDetector: true,
    });
  }

  // A cluster's demoted master redirects its clients itself.
  const { keyPrefix, enableOfflineQueue = true, autoResubscribe: _, reconnectOnError: __, ...perNode } = options;
  return new Cluster(nodes, {
    keyPrefix,
    enableOfflineQueue,
    clusterRetryStrategy: retryStrategy,
    slotsRefreshInterval: 1000,
    // A certificate names a host, so its name must not be replaced by its address.
    dnsLookup: (host, done) => done(null, host),
    // A command whose connection closed may have run, so it must not be sent again.
    ...(options.autoResendUnfulfilledCommands === false && { retryDelayOnFailover: 0, retryDelayOnClusterDown: 0 }),
    redisOptions: { ...perNode, ...access },
  });
}
