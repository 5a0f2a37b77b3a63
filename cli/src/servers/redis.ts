import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, open, readFile, rm } from "node:fs/promises";
import { connect } from "node:net";
import { join } from "node:path";
import { type Daemon, isListening, waitForStart, waitUntil } from "./daemon.ts";
import { findRedisPrograms } from "./programs.ts";

/** Redis in `dataDir/redis`, listening only on a socket that no other user can open. */
export function privateRedis(dataDir: string, socketDir: string): Daemon {
  const folder = join(dataDir, "redis");
  const logFile = join(dataDir, "redis.log");
  const pidFile = join(socketDir, "redis.pid");
  const socket = join(socketDir, "redis.sock");
  const isRunning = (): Promise<boolean> => isListening(socket);

  async function start(): Promise<void> {
    const [program = "redis-server"] = await findRedisPrograms();
    await mkdir(folder, { recursive: true, mode: 0o700 });
    const settings = {
      port: "0",
      unixsocket: socket,
      unixsocketperm: "600",
      pidfile: pidFile,
      "maxmemory-policy": "noeviction",
      // A snapshot at shutdown keeps view windows and unflushed views across a restart.
      save: "3600 1",
      "stop-writes-on-bgsave-error": "no",
      loglevel: "warning",
    };
    const args = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, value]);
    await using log = await open(logFile, "a", 0o600);
    const child = spawn(program, args, { cwd: folder, detached: true, stdio: ["ignore", log.fd, log.fd] });
    await once(child, "spawn");
    await waitForStart("Redis", child, logFile, async () => (await isRunning()) && hasLoaded(socket));
  }

  return {
    url: socket,
    isRunning,
    async ensure() {
      if (await isRunning()) return;
      // What Redis holds can be rebuilt, so a snapshot that it cannot read must not keep the site down.
      await start().catch(async () => {
        await rm(join(folder, "dump.rdb"), { force: true });
        await start();
      });
    },
    async stop() {
      if (!(await isRunning())) return;
      process.kill(parseInt(await readFile(pidFile, "utf8")), "SIGTERM");
      await waitUntil("Redis to stop", async () => !(await isRunning()));
    },
  };
}

async function hasLoaded(socketPath: string): Promise<boolean> {
  const socket = connect(socketPath);
  try {
    socket.write("PING\r\n");
    const [reply] = await once(socket, "data", { signal: AbortSignal.timeout(1000) });
    return String(reply).startsWith("+PONG");
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}
