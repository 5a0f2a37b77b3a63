import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { startProcess } from "../observe/watching.ts";
import { scratchFolder } from "../scale/servers.ts";
import { Client } from "../support/client.ts";
import { runSql } from "../support/database.ts";
import { runHotboard } from "../support/process.ts";
import { startProxy } from "../support/proxy.ts";
import { createStores, startSite } from "../support/site.ts";
import { childrenOf, isAlive } from "./processes.ts";

const THREE = { HOTBOARD_PROCESSES: "3", PORT: "0" };
const PATIENT = { timeout: 120_000 };

it("starts no further process when it is to run one", async () => {
  await using stores = await createStores();
  await using server = await startProcess(["start"], stores.env);
  expect(childrenOf(server.child.pid)).toEqual([]);
});

it("runs the demo, and leaves nothing behind when the supervisor is killed", async () => {
  await using folder = await scratchFolder();
  await using server = await startProcess(["start", "--demo"], { ...THREE, HOTBOARD_DATA_DIR: join(folder.path, "a") });
  const { articles } = await new Client(server.url).run("{ articles(first: 5) { nodes { id } } }");
  expect(articles.nodes).toHaveLength(5);
  const children = childrenOf(server.child.pid);
  await server.stop("SIGKILL");
  await expect.poll(() => children.map(isAlive)).toEqual([false, false, false]);
  expect(existsSync(join(folder.path, "a-demo", "postgres", "postmaster.pid"))).toBe(false);
});

it("names a port that is taken in one line", async () => {
  await using site = await startSite({ workers: false });
  const { port } = new URL(site.url);
  expect(await runHotboard(["start"], { ...site.env, ...THREE, PORT: port })).toEqual({
    code: 1,
    stdout: "",
    stderr: `hotboard: Port ${port} on 127.0.0.1 is taken. Set PORT to a free one.\n`,
  });
});

it.each([
  [30, { processes: 3, databasePoolSize: 7 }],
  [14, { processes: 2, databasePoolSize: 4 }],
])("fits its pools into a limit of %i connections", async (limit, plan) => {
  await using stores = await createStores();
  const name = new URL(stores.env.DATABASE_URL).pathname.slice(1);
  await runSql(stores.env.DATABASE_URL, `ALTER DATABASE ${name} CONNECTION LIMIT ${limit}`);
  await using server = await startProcess(["start"], { ...stores.env, ...THREE });
  expect(server.lines()).toContainEqual(expect.objectContaining(plan));
  expect(childrenOf(server.child.pid)).toHaveLength(plan.processes);
});

it("pauses longer each time that a replacement cannot start, and ends when no process is left", async () => {
  await using stores = await createStores();
  await using postgres = await startProxy(stores.env.DATABASE_URL);
  await using server = await startProcess(["start"], { ...stores.env, ...THREE, DATABASE_URL: postgres.url });
  const [first, ...others] = childrenOf(server.child.pid);
  postgres.cut();
  process.kill(first, "SIGKILL");
  const pauses = () => server.lines().flatMap(({ pauseMs }) => pauseMs ?? []);
  await expect.poll(() => pauses().slice(0, 3), PATIENT).toEqual([250, 500, 1000]);
  expect((await new Client(server.url).fetch("/healthz")).status).toBe(200);

  for (const pid of others) process.kill(pid, "SIGKILL");
  expect(await server.ended).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/hotboard: Cannot use PostgreSQL.*\n$/),
  });
});

it("replaces a process that hangs", async () => {
  await using stores = await createStores();
  await using server = await startProcess(["start"], { ...stores.env, ...THREE });
  const [hung, ...others] = childrenOf(server.child.pid);
  process.kill(hung, "SIGSTOP");
  await expect.poll(() => isAlive(hung), PATIENT).toBe(false);
  await expect.poll(() => childrenOf(server.child.pid)).toEqual([...others, expect.any(Number)]);
});
