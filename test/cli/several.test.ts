import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtempDisposable } from "node:fs/promises";
import { Agent, request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { bucketAllowances } from "@hotboard/gateway";
import { afterAll, beforeAll, expect, it } from "vitest";
import { CAPS } from "../../gateway/src/live/limits.ts";
import { openSocket } from "../live/raw-socket.ts";
import { scrape, startProcess } from "../observe/watching.ts";
import { signUp } from "../scale/steady-load.ts";
import { Client } from "../support/client.ts";
import { subscribe } from "../support/socket.ts";
import { childrenOf, isAlive } from "./processes.ts";

// One site of three processes on private servers, which the last test stops.
let folder, server, writer;
beforeAll(async () => {
  folder = await mkdtempDisposable(join(tmpdir(), "hotboard-"));
  const env = { HOTBOARD_DATA_DIR: folder.path, PORT: "0", HOTBOARD_METRICS_PORT: "0", HOTBOARD_PROCESSES: "3" };
  server = await startProcess(["start"], env, { detached: true });
  writer = await signUp(server.url, "writer");
});
afterAll(async () => {
  await server?.stop();
  await folder.remove();
});

const guestAt = (address) => new Client(server.url, { headers: { "x-forwarded-for": address } });

async function byProcess(name, labels = "") {
  const metrics = await scrape(await server.metricsUrl());
  return [1, 2, 3].map((number) => metrics[`hotboard_${name}{${labels}process="${number}"}`]);
}

/** Without an agent, each request has a connection of its own, which any process may get. */
async function errorOf(address, query, agent = false) {
  const headers = { "content-type": "application/json", "x-forwarded-for": address };
  const sent = request(`${server.url}/graphql`, { method: "POST", headers, agent }).end(JSON.stringify({ query }));
  return (await json((await once(sent, "response"))[0])).errors?.[0].extensions.code;
}

/** Opens sockets until one is refused. */
async function fill(stack, address) {
  for (let opened = 0; ; opened++) {
    const socket = await openSocket(guestAt(address)).catch((error) => {
      if (!error.message.includes("429")) throw error;
    });
    if (!socket) return opened;
    stack.use(socket);
  }
}

it("serves from every process on one port, and pushes a write to the sockets of each", async () => {
  expect(server.output.stdout.match(/is ready/g)).toHaveLength(1);
  expect(server.lines().filter(({ msg }) => msg.includes(" site in "))).toMatchObject([{ processes: 3 }]);
  const id = await writer.post();
  await using sockets = new AsyncDisposableStack();
  const query = `subscription { article(id: "${id}") { likeCount } }`;
  const readers = Array.from({ length: 40 }, (_, n) => sockets.use(subscribe(guestAt(`198.18.0.${n}`), query)));
  await expect.poll(() => readers.every(({ data }) => data)).toBe(true);
  expect((await byProcess("live", 'kind="sockets",')).map(Math.sign)).toEqual([1, 1, 1]);
  await writer.like(id);
  await expect.poll(() => readers.map(({ data }) => data.article.likeCount)).toEqual(readers.map(() => 1));

  const names = (await (await fetch(await server.metricsUrl())).text()).match(/^# TYPE \S+/gm);
  expect(names).toEqual([...new Set(names)]);
});

it("gives an address one allowance, on one connection or spread over all processes", async () => {
  const { perAddress } = bucketAllowances.preview;
  const FIELDS = 4;
  const fields = Array.from({ length: FIELDS }, (_, n) => `p${n}: renderMarkdown(body: "a")`);
  async function spend(address, agent?) {
    let spent = 0;
    while (spent < 3 * perAddress && (await errorOf(address, `{ ${fields} }`, agent)) !== "RATE_LIMITED")
      spent += FIELDS;
    return spent;
  }
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  expect(await spend("198.18.1.1", agent)).toBe(perAddress);
  agent.destroy();

  const spread = await spend("198.18.1.2");
  expect(spread).toBeGreaterThanOrEqual(perAddress);
  expect(spread).toBeLessThan(1.2 * perAddress);
  for (let n = 0; n < 10; n++) expect(await spend("198.18.1.1")).toBe(0);
});

it("caps an address's sockets over all processes, and replaces a process that dies", async () => {
  using sockets = new DisposableStack();
  const cap = CAPS["sockets from one address"];
  const opened = await fill(sockets, "198.18.2.1");
  expect(opened).toBeGreaterThanOrEqual(cap);
  expect(opened).toBeLessThan(1.2 * cap);

  const [lost] = await byProcess("live", 'kind="sockets",');
  const [first, ...others] = childrenOf(server.child.pid);
  process.kill(first, "SIGKILL");
  await expect.poll(() => isAlive(first)).toBe(false);
  await expect.poll(() => errorOf("198.18.2.2", "{ boards { slug } }")).toBeUndefined();
  await expect.poll(() => byProcess("process_up"), { timeout: 60_000, interval: 250 }).toEqual([1, 1, 1]);
  expect(await byProcess("process_restarts_total")).toEqual([1, 0, 0]);
  expect(childrenOf(server.child.pid)).toEqual([...others, expect.any(Number)]);

  const total = opened - lost + (await fill(sockets, "198.18.2.1"));
  expect(total).toBeGreaterThanOrEqual(cap);
  expect(total).toBeLessThan(1.2 * cap);
}, 180_000);

it("stops every process and the private servers at Ctrl-C", async () => {
  const children = childrenOf(server.child.pid);
  const logged = server.lines().length;
  using reader = await openSocket(guestAt("198.18.3.1"));
  // A terminal signals the whole group.
  process.kill(-server.child.pid, "SIGINT");
  expect(await server.ended).toMatchObject({ code: 0 });
  expect(await reader.closed).toBe(1001);
  expect(children.map(isAlive)).toEqual([false, false, false]);
  expect(existsSync(join(folder.path, "postgres", "postmaster.pid"))).toBe(false);
  expect(
    server
      .lines()
      .slice(logged)
      .filter(({ level }) => level >= 50),
  ).toEqual([]);
});
