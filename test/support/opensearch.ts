import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { cp, mkdir, mkdtemp, open, readFile, rename, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { findPrograms, installPrograms, waitForStart } from "@hotboard/cli";

const VERSION = "2.19.1";
const INSTALLED = join(import.meta.dirname, "../../.cache", `opensearch-${VERSION}`);

/**
 * Loopback only, on free ports, and looking for no other node. This is the distribution without plugins, which has
 * no telemetry, and its GeoIP module reads only the files that it ships with.
 */
const SETTINGS = {
  "network.host": "127.0.0.1",
  "discovery.type": "single-node",
  "http.port": 0,
  "transport.port": 0,
  "node.portsfile": true,
  "cluster.routing.allocation.disk.threshold_enabled": false,
};

const run = async (program: string, ...args: string[]): Promise<string> =>
  (await promisify(execFile)(program, args)).stdout;

/** Only the one package, by its address: the Java that it depends on is not built for every processor. */
async function install(): Promise<void> {
  if ((await findPrograms("java")).length === 0) await installPrograms(["Java"]);
  if (existsSync(INSTALLED)) return;
  if ((await findPrograms("micromamba")).length === 0) {
    throw new Error("OpenSearch is installed from conda-forge with micromamba, which is not on PATH.");
  }
  const found = JSON.parse(await run("micromamba", "search", "-c", "conda-forge", `opensearch=${VERSION}`, "--json"));
  const prefix = `${INSTALLED}.new`;
  await rm(prefix, { recursive: true, force: true });
  await run("micromamba", "create", "--yes", "--quiet", "--prefix", prefix, found.result.pkgs[0].url);
  await rename(join(prefix, "libexec/opensearch"), INSTALLED);
  await rm(prefix, { recursive: true });
}

async function javaHome(): Promise<string> {
  const { stderr } = await promisify(execFile)("java", ["-XshowSettings:properties", "-version"]);
  return /java\.home = (.*)/.exec(stderr)![1]!;
}

export interface OpenSearch extends AsyncDisposable {
  url: string;
  pid: number;
}

/** An empty OpenSearch in a temporary folder. It refuses to run as root, so root runs it as `nobody`. */
export async function startOpenSearch(heapMegabytes = 512): Promise<OpenSearch> {
  await install();
  await using stack = new AsyncDisposableStack();
  const home = await mkdtemp(join(tmpdir(), "hotboard-opensearch-"));
  stack.defer(() => rm(home, { recursive: true, force: true }));
  await cp(INSTALLED, home, { recursive: true });
  await mkdir(join(home, "plugins"), { recursive: true });
  const logFile = join(home, "output.log");
  await using log = await open(logFile, "a");
  const idOf = async (flag: string): Promise<number> => Number(await run("id", flag, "nobody"));
  const owner = process.getuid?.() === 0 ? { uid: await idOf("-u"), gid: await idOf("-g") } : undefined;
  if (owner) await run("chown", "-R", `${owner.uid}:${owner.gid}`, home);

  const args = Object.entries(SETTINGS).map(([name, value]) => `-E${name}=${value}`);
  const heap = `-Xms${heapMegabytes}m -Xmx${heapMegabytes}m`;
  const child = spawn(join(home, "bin/opensearch"), args, {
    ...owner,
    cwd: home,
    env: {
      PATH: process.env.PATH,
      OPENSEARCH_JAVA_HOME: await javaHome(),
      OPENSEARCH_JAVA_OPTS: heap,
      OPENSEARCH_TMPDIR: home,
    },
    stdio: ["ignore", log.fd, log.fd],
  });
  const exited = once(child, "exit");
  const kill = (): boolean => child.kill("SIGKILL");
  process.once("exit", kill);
  stack.defer(async () => {
    process.off("exit", kill);
    child.ref();
    kill();
    await exited;
  });

  let url = "";
  await waitForStart("OpenSearch", child, logFile, async () => {
    const address = /^127\.0\.0\.1:\d+/m.exec(await readFile(join(home, "logs/http.ports"), "utf8").catch(() => ""));
    url = `http://${address?.[0]}`;
    return address !== null && (await fetch(`${url}/_cluster/health?wait_for_status=green`)).ok;
  });
  const held = stack.move();
  return { url, pid: child.pid!, [Symbol.asyncDispose]: () => held.disposeAsync() };
}
