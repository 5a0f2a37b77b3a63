import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chmod, lstat, mkdtemp, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { join, resolve } from "node:path";
import type { Log, Settings } from "@hotboard/core";
import { lock } from "proper-lockfile";
import { makeDataFolder } from "../data-folder.ts";
import { type Daemon, isListening } from "./daemon.ts";
import { DiskReserve } from "./disk-reserve.ts";
import { installPrograms } from "./install.ts";
import { privatePostgres } from "./postgres.ts";
import { findPostgresPrograms, findRedisPrograms } from "./programs.ts";
import { privateRedis } from "./redis.ts";

const WATCH_EVERY_MS = 1000;

export interface Servers extends AsyncDisposable {
  databaseUrl: string;
  redisUrl: string;
}

/**
 * The servers in the settings, and private ones for those that are unset. Commands on one data folder share the
 * private servers: the first starts them, each restarts one that dies, and the last to leave stops them.
 */
export async function openServers(
  settings: Pick<Settings, "dataDir" | "databaseUrl" | "redisUrl">,
  log: Log,
): Promise<Servers> {
  const { databaseUrl, redisUrl } = settings;
  if (databaseUrl && redisUrl) return { databaseUrl, redisUrl, async [Symbol.asyncDispose]() {} };

  await installPrograms([
    ...(databaseUrl || (await findPostgresPrograms()).length > 0 ? [] : ["PostgreSQL"]),
    ...(redisUrl || (await findRedisPrograms()).length > 0 ? [] : ["Redis"]),
  ]);
  const dataDir = resolve(settings.dataDir);
  await makeDataFolder(dataDir);
  const reserve = databaseUrl ? null : new DiskReserve(dataDir, log);
  await reserve?.releaseIfFull();

  // A lease is a listening socket, which the kernel ends however its process does.
  const lease = createServer((socket) => socket.destroy()).unref();
  const socketDir = await exclusively(dataDir, async () => {
    const folder = await openSocketDir(dataDir);
    await once(lease.listen(join(folder, `lease-${randomBytes(4).toString("hex")}`)), "listening");
    return folder;
  });
  const postgres = privatePostgres(dataDir, socketDir);
  const redis = privateRedis(dataDir, socketDir);
  const needed = [...(databaseUrl ? [] : [postgres]), ...(redisUrl ? [] : [redis])];

  await using stack = new AsyncDisposableStack();
  stack.defer(() =>
    exclusively(dataDir, async () => {
      await lease[Symbol.asyncDispose]();
      if (await hasLeases(socketDir)) return;
      await Promise.all([postgres.stop(), redis.stop()]);
      await rm(socketDir, { recursive: true, force: true });
    }),
  );
  await ensureAll(dataDir, needed);
  const keepReserve = async (): Promise<void> =>
    reserve?.maintain(postgres.url).catch((err) => log.debug({ err }, "could not keep the disk's reserve"));
  await keepReserve();
  stack.use(watch(dataDir, needed, keepReserve, log));
  const held = stack.move();
  return {
    databaseUrl: databaseUrl ?? postgres.url,
    redisUrl: redisUrl ?? redis.url,
    [Symbol.asyncDispose]: () => held.disposeAsync(),
  };
}

function ensureAll(dataDir: string, daemons: Daemon[]): Promise<void> {
  return exclusively(dataDir, async () => {
    for (const daemon of daemons) await daemon.ensure();
  });
}

function watch(dataDir: string, daemons: Daemon[], keepReserve: () => Promise<void>, log: Log): AsyncDisposable {
  let round: Promise<void> | undefined;
  async function restartDead(): Promise<void> {
    if ((await Promise.all(daemons.map((daemon) => daemon.isRunning()))).every(Boolean)) return;
    log.warn("a private server has stopped; starting it again");
    await ensureAll(dataDir, daemons).catch((err) => log.error({ err }, "could not restart a private server"));
  }
  const timer = setInterval(
    () =>
      (round ??= keepReserve()
        .then(restartDead)
        .finally(() => (round = undefined))),
    WATCH_EVERY_MS,
  ).unref();
  return {
    async [Symbol.asyncDispose]() {
      clearInterval(timer);
      await round;
    },
  };
}

async function exclusively<Result>(dataDir: string, work: () => Promise<Result>): Promise<Result> {
  const release = await lock(dataDir, {
    lockfilePath: join(dataDir, "servers.lock"),
    retries: { retries: 6000, factor: 1, minTimeout: 50 },
    // Starting and stopping are safe to repeat, so a lock that was taken for stale need not end this process.
    onCompromised: () => {},
  });
  try {
    return await work();
  } finally {
    await release().catch(() => {});
  }
}

/** A socket's path may be only about 100 bytes long, so sockets live under /tmp, and the data folder says where. */
async function openSocketDir(dataDir: string): Promise<string> {
  const pointer = join(dataDir, "sockets");
  // A copy of a data folder must not reach the original's servers.
  const { dev, ino } = await stat(dataDir);
  const prefix = `/tmp/hotboard-${dev}-${ino}-`;
  const known = await readFile(pointer, "utf8").catch(() => "");
  const found = known.startsWith(prefix) ? await lstat(known).catch(() => null) : null;
  if (found?.isDirectory() && found.uid === process.getuid?.()) return known;
  const folder = await mkdtemp(prefix);
  // Under root, PostgreSQL runs as another user, who must pass through to its own folder.
  if (process.getuid?.() === 0) await chmod(folder, 0o711);
  await writeFile(pointer, folder);
  return folder;
}

async function hasLeases(socketDir: string): Promise<boolean> {
  const leases = (await readdir(socketDir).catch(() => [])).filter((name) => name.startsWith("lease-"));
  return (await Promise.all(leases.map((name) => isListening(join(socketDir, name))))).includes(true);
}
