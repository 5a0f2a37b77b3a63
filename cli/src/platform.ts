import { ChangeFeed, type CountedCaches, createCaches } from "@hotboard/cache";
import { type Committer, groupCommit, type Log, type Settings, type Site, topics } from "@hotboard/core";
import { Database, migrate, openSite } from "@hotboard/prisma";
import { createRateLimits, type RateLimits, RedisServer, Wakeups } from "@hotboard/redis";
import { createMarkdown, type Markdown } from "@hotboard/text";
import { startRelay } from "@hotboard/workers";
import { explain } from "./failure.ts";
import type { SupervisorLink } from "./processes/supervisor-link.ts";
import { readOrCreateSecret } from "./secret.ts";
import { openServers } from "./servers/private-servers.ts";
import { claimSiteId } from "./site-id/claim-site-id.ts";
import { holdSiteId } from "./site-id/hold-site-id.ts";

/** Everything that domains, the gateway and the workers are handed. Each declares the part that it needs. */
export interface Platform {
  settings: Settings;
  site: Site;
  /** Aborts if a copy of the database takes over `site.id`, after which this process must stop. */
  siteIdLost: AbortSignal;
  /** The way to the other processes, where `hotboard start` runs several. */
  siblings: SupervisorLink | undefined;
  log: Log;
  db: Database;
  redis: RedisServer;
  changes: ChangeFeed;
  caches: CountedCaches;
  committer: Committer;
  rateLimits: RateLimits;
  wakeups: Wakeups;
  markdown: Markdown;
}

export interface OpenOptions {
  /** Ends a wait for another process's migration. */
  interrupt?: AbortSignal;
  supervisor?: SupervisorLink | undefined;
}

/** Starts the private servers if they are needed, migrates, and connects. `stack` closes it all. */
export async function openPlatform(
  settings: Settings,
  log: Log,
  stack: AsyncDisposableStack,
  { interrupt, supervisor }: OpenOptions = {},
): Promise<Platform> {
  const { databaseUrl, redisUrl } = stack.use(await openServers(settings, log));
  await migrate(databaseUrl, { log, interrupt }).catch(explain("Cannot use PostgreSQL at", databaseUrl));

  const db = stack.use(
    new Database({
      url: databaseUrl,
      replicaUrl: settings.databaseReplicaUrl,
      poolSize: settings.databasePoolSize,
      log,
    }),
  );
  const secret = settings.secret ?? (await readOrCreateSecret(settings.dataDir));
  const stored = await openSite(db, settings.timeZone);
  const claimed = await claimSiteId(db, stored, settings, async (id) => {
    const server = stack.use(new RedisServer(redisUrl, id, log));
    await server.ready().catch(explain("Cannot use Redis at", redisUrl));
    return server;
  });
  if (claimed.id !== stored.id)
    log.info("this database is a copy, so it gets Redis keys and a search index of its own");
  const { lost: siteIdLost } = stack.use(holdSiteId(db, claimed, log));
  const site = { id: claimed.id, timeZone: stored.timeZone, name: settings.siteName, secret };

  const { redis } = claimed.lease;
  const wakeups = stack.use(new Wakeups(redis));
  const changes = new ChangeFeed((since) => db.readChanges(since));
  await changes.sync();

  stack.use(startRelay({ db, redis, log }));
  stack.use(
    db.onCommit(({ events }) => {
      for (const { articleId } of events) wakeups.publish(topics.article(articleId));
      wakeups.publish(topics.changes);
    }),
  );

  return {
    settings,
    site,
    siteIdLost,
    siblings: supervisor,
    log,
    db,
    redis,
    changes,
    caches: createCaches({ changes, redis: redis.client, log }),
    committer: groupCommit,
    rateLimits: createRateLimits(redis.client, settings.rateLimitFactor, secret, supervisor),
    wakeups,
    markdown: stack.use(createMarkdown(settings)),
  };
}
