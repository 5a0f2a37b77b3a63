import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, open, rm } from "node:fs/promises";
import { connect } from "node:net";
import { join } from "node:path";
import { type Daemon, isListening, waitForStart, waitUntil } from "./daemon.ts";
import { findRedisPrograms } from "./programs.ts";

/** Redis in `dataDir/redis`, listening only on a socket that no other user can open. */
export function privateRedis(dataDir: string, socketDir: string): Daemon {
  const folder = join(dataDir, "redis");
  const logFile = join(dataDir, "redis.log");
  const socket = join(socketDir, "redis.sock");
  const isRunning = (): Promise<boolean> => isListening(socket);

  async function start(): Promise<void> {
    const [program = "redis-server"] = await findRedisPrograms();
    await mkdir(folder, { recursive: true, mode: 0o700 });
    const settings = {
      port: "0",
      unixsocket: socket,
      unixsocketperm: "600",
      pidfile: join(socketDir, "redis.pid"),
      "maxmemory-policy": "noeviction",
      // A snapshot at shutdown keeps view windows and unflushed views across a restart.
      save: "3600 1",
      "stop-writes-on-bgsave-error": "no",
      // Otherwise it refuses to stop while its disk is too full for that snapshot.
      "shutdown-on-sigterm": "force",
      loglevel: "warning",
    };
    const args = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, value]);
    await using log = await open(logFile, "a", 0o600);
    const child = spawn(program, args, { cwd: folder, detached: true, stdio: ["ignore", log.fd, log.fd] });
    await once(child, "spawn");
    await waitForStart("Redis", child, logFile, async () => (await send(socket, "PING")).startsWith("+PONG"));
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
      // Not by its pid file, which a cleaner of temporary files removes in time. Those leave sockets alone.
      await send(socket, "SHUTDOWN FORCE");
      await waitUntil("Redis to stop", async () => !(await isRunning()));
    },
  };
}

/** The start of the reply; empty if none comes within a second. */
function send(socketPath: string, command: string): Promise<string> {
  return new Promise((resolve) => {
    let reply = "";
    const socket = connect(socketPath).setTimeout(1000, () => socket.destroy());
    socket.on("data", (data) => {
      reply = String(data);
      socket.destroy();
    });
    socket.on("error", () => {}).on("close", () => resolve(reply));
    socket.write(`${command}\r\n`);
  });
}
