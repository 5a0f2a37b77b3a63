import { ChangeLog, type CountedCaches, createCaches } from "@hotboard/cache";
import { type Committer, groupCommit, type Log, type Settings, type Site, topics } from "@hotboard/core";
import { Database, migrate, openSite } from "@hotboard/prisma";
import { createRateLimits, type RateLimits, RedisServer, Wakeups } from "@hotboard/redis";
import { createMarkdown, type Markdown } from "@hotboard/text";
import { startRelay } from "@hotboard/workers";
import { readOrCreateSecret } from "./secret.ts";
import { openServers } from "./servers/private-servers.ts";

/** Everything that domains, the gateway and the workers are handed. Each declares the part that it needs. */
export interface Platform {
  settings: Settings;
  site: Site;
  log: Log;
  db: Database;
  redis: RedisServer;
  changes: ChangeLog;
  caches: CountedCaches;
  committer: Committer;
  rateLimits: RateLimits;
  wakeups: Wakeups;
  markdown: Markdown;
}

/** Starts the private servers if they are needed, migrates, and connects. `stack` closes it all. */
export async function openPlatform(settings: Settings, log: Log, stack: AsyncDisposableStack): Promise<Platform> {
  const { databaseUrl, redisUrl } = stack.use(await openServers(settings, log));
  await migrate(databaseUrl).catch(explain("Cannot use PostgreSQL at", databaseUrl));

  const db = stack.use(
    new Database({
      url: databaseUrl,
      replicaUrl: settings.databaseReplicaUrl,
      poolSize: settings.databasePoolSize,
      log,
    }),
  );
  const secret = settings.secret ?? (await readOrCreateSecret(settings.dataDir));
  const site = { ...(await openSite(db, settings.timeZone)), name: settings.siteName, secret };

  const redis = stack.use(new RedisServer(redisUrl, site.id, log));
  await redis.ready().catch(explain("Cannot use Redis at", redisUrl));
  const wakeups = stack.use(new Wakeups(redis));
  const changes = new ChangeLog((after) => db.readChanges(after));
  await changes.sync();

  stack.use(startRelay({ db, redis, log }));
  stack.use(
    db.onCommit(async ({ events, tags }) => {
      for (const { articleId } of events) wakeups.publish(topics.article(articleId));
      if (tags.size === 0) return;
      wakeups.publish(topics.changes);
      // The rest of the mutation's own request must not read what it has just replaced.
      await changes.sync();
    }),
  );

  return {
    settings,
    site,
    log,
    db,
    redis,
    changes,
    caches: createCaches({ changes, redis: redis.client, log }),
    committer: groupCommit,
    rateLimits: createRateLimits(redis.client, settings.rateLimitFactor, secret),
    wakeups,
    markdown: stack.use(createMarkdown(settings)),
  };
}

/** Names the server that failed, without its password. */
function explain(problem: string, url: string): (cause: Error) => never {
  return (cause) => {
    const parsed = URL.parse(url);
    const where = parsed ? (parsed.searchParams.get("host") ?? parsed.host) : url.startsWith("/") ? url : "its URL";
    const reason = cause instanceof AggregateError ? cause.errors[0] : cause;
    throw new Error(`${problem} ${where}: ${reason.message}`, { cause });
  };
}
