import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { chown, mkdir, open, readFile, rename, rm, stat } from "node:fs/promises";
import { totalmem } from "node:os";
import { dirname, join } from "node:path";
import pg from "pg";
import { type Daemon, isListening, waitForStart, waitUntil } from "./daemon.ts";
import { findPostgresPrograms } from "./programs.ts";

const OLDEST_MAJOR = 15;

export const clusterFolder = (dataDir: string): string => join(dataDir, "postgres");

/** PostgreSQL in `dataDir/postgres`, listening only on a socket in a folder that no other user can enter. */
export function privatePostgres(dataDir: string, socketDir: string): Daemon {
  const cluster = clusterFolder(dataDir);
  const logFile = join(dataDir, "postgres.log");
  const sockets = join(socketDir, "pg");
  const url = `postgresql://hotboard@localhost/postgres?host=${encodeURIComponent(sockets)}`;
  const isRunning = (): Promise<boolean> => isListening(join(sockets, ".s.PGSQL.5432"));

  async function start(): Promise<void> {
    const program = await choosePostgres(cluster);
    if (!existsSync(cluster)) await createCluster(join(dirname(program), "initdb"), cluster, logFile);
    await makePrivateFolder(sockets, await ownerOf(cluster));
    await removeStaleLock(join(cluster, "postmaster.pid"));
    await rm(join(sockets, ".s.PGSQL.5432.lock"), { force: true });
    const settings = {
      listen_addresses: "",
      port: 5432,
      // Tells a copy of the data folder from the original.
      cluster_name: `hotboard-${(await stat(cluster)).ino}`,
      unix_socket_directories: sockets,
      shared_buffers: `${Math.max(128, Math.min(1024, Math.floor(totalmem() / 2 ** 20 / 8)))}MB`,
      max_wal_size: "4GB",
      random_page_cost: 1.1,
      log_checkpoints: "off",
      // A failed statement's parameters can hold a password hash or a post.
      log_min_error_statement: "panic",
    };
    const args = Object.entries(settings).flatMap(([name, value]) => ["-c", `${name}=${value}`]);
    await waitForStart("PostgreSQL", await runOn(cluster, program, args, logFile), logFile, () => acceptsQueries(url));
  }

  return {
    url,
    isRunning,
    async ensure() {
      await waitUntil("PostgreSQL to recover", async () => !(await isRunning()) || acceptsQueries(url));
      if (!(await isRunning())) await start();
    },
    async stop() {
      if (!(await isRunning())) return;
      const pidFile = join(cluster, "postmaster.pid");
      process.kill(parseInt(await readFile(pidFile, "utf8")), "SIGINT");
      await waitUntil("PostgreSQL to stop", async () => !existsSync(pidFile) || !(await isRunning()));
    },
  };
}

/** The newest installed version, or the one that wrote the data: no other can read it. */
async function choosePostgres(cluster: string): Promise<string> {
  const written = existsSync(cluster) ? parseInt(await readFile(join(cluster, "PG_VERSION"), "utf8")) : null;
  for (const program of await findPostgresPrograms()) {
    const major = parseInt(execFileSync(program, ["--version"], { encoding: "utf8" }).replace(/^\D+/, ""));
    if (written === null ? major >= OLDEST_MAJOR : major === written) return program;
  }
  throw new Error(
    written === null
      ? `Hotboard needs PostgreSQL ${OLDEST_MAJOR} or later. Install it, or set DATABASE_URL.`
      : `${cluster} was written by PostgreSQL ${written}, which is not installed. Install that version.`,
  );
}

/** Made under another name first, so that an interrupted start leaves no half of a cluster. */
async function createCluster(initdb: string, cluster: string, logFile: string): Promise<void> {
  const unfinished = `${cluster}.new`;
  await rm(unfinished, { recursive: true, force: true });
  await makePrivateFolder(unfinished, process.getuid?.() === 0 ? unprivilegedOwner() : undefined);
  const args = ["--username=hotboard", "--auth=trust", "--encoding=UTF8", "--locale=C", "--data-checksums"];
  const [code] = await once(await runOn(unfinished, initdb, args, logFile), "exit");
  if (code !== 0) throw new Error(`PostgreSQL could not create its files: see ${logFile}`);
  await rename(unfinished, cluster);
}

/**
 * PostgreSQL refuses to run as root, and the user that it runs as instead may be unable to enter the folders
 * above its data. So root opens the folder, and PostgreSQL reaches it through the descriptor.
 */
async function runOn(cluster: string, program: string, args: string[], logFile: string): Promise<ChildProcess> {
  const owner = await ownerOf(cluster);
  await using log = await open(logFile, "a", 0o600);
  await using folder = await open(cluster, "r");
  const child = spawn(program, ["-D", owner && process.platform === "linux" ? "/proc/self/fd/3" : cluster, ...args], {
    ...owner,
    cwd: "/",
    env: { PATH: process.env.PATH, LC_ALL: "C" },
    detached: true,
    stdio: ["ignore", log.fd, log.fd, folder.fd],
  });
  await once(child, "spawn");
  return child;
}

interface Owner {
  uid: number;
  gid: number;
}

/** Whom to run as; undefined for anyone but root. A folder that root copied is handed over first. */
async function ownerOf(cluster: string): Promise<Owner | undefined> {
  if (process.getuid?.() !== 0) return undefined;
  const { uid, gid } = await stat(cluster);
  if (uid !== 0) return { uid, gid };
  const owner = unprivilegedOwner();
  execFileSync("chown", ["-R", `${owner.uid}:${owner.gid}`, cluster]);
  return owner;
}

function unprivilegedOwner(): Owner {
  const idOf = (flag: string): number =>
    Number(execFileSync("sh", ["-c", `id ${flag} postgres 2>/dev/null || id ${flag} nobody`], { encoding: "utf8" }));
  return { uid: idOf("-u"), gid: idOf("-g") };
}

async function makePrivateFolder(folder: string, owner: Owner | undefined): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  if (owner) await chown(folder, owner.uid, owner.gid);
}

/**
 * PostgreSQL believes a lock whose pid is alive, as a killed server's is until it is reaped, or after a reboot.
 * With that line gone it still refuses to start beside old backends, which it finds by their shared memory.
 */
async function removeStaleLock(pidFile: string): Promise<void> {
  const pid = parseInt(await readFile(pidFile, "utf8").catch(() => ""));
  if (!pid) return;
  const status = await readFile(`/proc/${pid}/stat`, "utf8").catch(() => null);
  if (status !== null && !/\(postgres\) [^Z]/.test(status)) await rm(pidFile, { force: true });
}

async function acceptsQueries(url: string): Promise<boolean> {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 5000 });
  client.on("error", () => {});
  try {
    await client.connect();
    return true;
  } catch (error) {
    // Too many connections: busy, but up.
    return (error as pg.DatabaseError).code === "53300";
  } finally {
    await client.end();
  }
}
