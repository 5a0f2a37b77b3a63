import { execFileSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { findRedisPrograms } from "@hotboard/cli";
import { expect } from "vitest";
import { freePorts, makeCertificate, scratchFolder, startListening } from "./servers.ts";

const PASSWORD = "p@ss/word";

/** Redis servers that accept only TLS and the password. */
async function openGroup() {
  const stack = new AsyncDisposableStack();
  const folder = stack.use(await scratchFolder()).path;
  const { cert, key } = makeCertificate(folder);
  const [program] = await findRedisPrograms();

  async function start(port, lines, ...args) {
    const file = join(folder, `${port}.conf`);
    const common = [
      "bind 127.0.0.1",
      "port 0",
      `tls-port ${port}`,
      `tls-cert-file ${cert}`,
      `tls-key-file ${key}`,
      `tls-ca-cert-file ${cert}`,
      "tls-auth-clients no",
      "tls-replication yes",
      `requirepass ${PASSWORD}`,
      `dir ${folder}`,
    ];
    await writeFile(file, [...common, ...lines].join("\n"));
    const server = await startListening(program, [file, ...args], port);
    stack.defer(() => server.stop("SIGKILL"));
    return server;
  }

  const startData = (port, lines = []) =>
    start(port, [
      `masterauth ${PASSWORD}`,
      'save ""',
      `dbfilename ${port}.rdb`,
      "repl-diskless-sync-delay 0",
      ...lines,
    ]);

  const cli = (...args) =>
    execFileSync(program.replace(/server$/, "cli"), ["--tls", "--cacert", cert, ...args.map(String)], {
      env: { REDISCLI_AUTH: PASSWORD },
      encoding: "utf8",
    });

  const hosts = (ports) => `:${encodeURIComponent(PASSWORD)}@${ports.map((port) => `127.0.0.1:${port}`).join()}`;
  const isMaster = ({ port }) => cli("-p", port, "role").startsWith("master");
  const synced = (server) =>
    isMaster(server) || cli("-p", server.port, "info", "replication").includes("link_status:up");
  const keysOn = ({ port }, pattern) => cli("-p", port, "keys", pattern).split("\n").filter(Boolean);
  const handle = (url, servers) => ({
    env: { REDIS_URL: url, NODE_EXTRA_CA_CERTS: cert },
    masters: () => servers.filter(({ child }) => child.signalCode === null).filter(isMaster),
    keysOn,
    valuesOn: (server, pattern) => keysOn(server, pattern).map((key) => cli("-p", server.port, "get", key).trim()),
    /** Returns the URL for a user with these rules. */
    addUser(rules) {
      for (const { port } of servers)
        cli("-p", port, "acl", "setuser", "site", "on", `>${PASSWORD}`, ...rules.split(" "));
      return url.replace("://", "://site");
    },
    [Symbol.asyncDispose]: () => stack.disposeAsync(),
  });
  return { start, startData, cli, hosts, synced, handle };
}

/** A master, its replica, and three Sentinels. */
export async function startSentinels() {
  const group = await openGroup();
  const [masterPort, replicaPort, ...ports] = await freePorts(5);
  const servers = [
    await group.startData(masterPort),
    await group.startData(replicaPort, [`replicaof 127.0.0.1 ${masterPort}`]),
  ];
  await expect.poll(() => servers.every(group.synced)).toBe(true);
  const watch = [
    `sentinel monitor board 127.0.0.1 ${masterPort} 2`,
    `sentinel auth-pass board ${PASSWORD}`,
    "sentinel down-after-milliseconds board 1500",
    "sentinel failover-timeout board 3000",
  ];
  for (const port of ports) await group.start(port, watch, "--sentinel");
  for (const port of ports) {
    await expect
      .poll(() => group.cli("-p", port, "info", "sentinel"), { interval: 250 })
      .toContain("slaves=1,sentinels=3");
  }
  return group.handle(`rediss+sentinel://${group.hosts(ports)}/board`, servers);
}

/** Three masters, each with a replica. */
export async function startCluster() {
  const group = await openGroup();
  const all = await freePorts(12);
  const [ports, busPorts] = [all.slice(0, 6), all.slice(6)];
  const servers = [];
  for (const [i, port] of ports.entries()) {
    const lines = ["cluster-enabled yes", "tls-cluster yes", "cluster-node-timeout 1500"];
    servers.push(
      await group.startData(port, [...lines, `cluster-port ${busPorts[i]}`, `cluster-config-file ${port}.nodes`]),
    );
  }
  group.cli(
    "--cluster",
    "create",
    ...ports.map((port) => `127.0.0.1:${port}`),
    "--cluster-replicas",
    1,
    "--cluster-yes",
  );
  const ready = (server) =>
    group.synced(server) && group.cli("-p", server.port, "cluster", "info").includes("state:ok");
  await expect.poll(() => servers.every(ready), { interval: 250 }).toBe(true);
  return group.handle(`rediss+cluster://${group.hosts(ports.slice(0, 3))}`, servers);
}
