import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtempDisposable, readFile, rm } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isListening } from "@hotboard/cli";
import { expect, it } from "vitest";
import { isOldNode } from "../../bin/node24.js";
import { Client } from "../support/client.ts";
import { runHotboard, spawnCommand, spawnHotboard } from "../support/process.ts";
import { createStores, startSite } from "../support/site.ts";
import { isAlive } from "./processes.ts";

const SIGN_UP = 'mutation { signUp(name: "writer", password: "long enough") { token } }';
const TITLES = "{ articles { nodes { title } } }";

it("keeps a site in private servers through kill -9, a dead PostgreSQL and Ctrl-C", { timeout: 180_000 }, async () => {
  // Only this user may enter the folder, and its path is too long for a socket.
  await using folder = await mkdtempDisposable(join(tmpdir(), "hotboard-"));
  const dataDir = join(folder.path, "a long name, 한글 too ".repeat(6), "data");
  const env = { HOTBOARD_DATA_DIR: dataDir, PORT: "0" };

  await using first = spawnHotboard(["start"], env);
  const guest = new Client(await first.ready());
  const { token } = (await guest.run(SIGN_UP)).signUp;
  await new Client(guest.url, { token }).post({ title: "Before the crash" });
  expect(await runHotboard(["check"], env)).toMatchObject({ code: 0 });
  expect((await guest.fetch("/readyz")).status).toBe(200);
  await first.stop("SIGKILL");
  execFileSync("git", ["init", "--quiet", folder.path]);
  expect(execFileSync("git", ["-C", folder.path, "status", "--porcelain"], { encoding: "utf8" })).toBe("");

  await using second = spawnHotboard(["start"], env);
  const writer = new Client(await second.ready(), { token });
  process.kill(parseInt(await readFile(join(dataDir, "postgres", "postmaster.pid"), "utf8")), "SIGKILL");
  await expect
    .poll(() => writer.post({ title: "After it", idempotencyKey: "once" }), { timeout: 60_000 })
    .toBeDefined();

  const sockets = await readFile(join(dataDir, "sockets"), "utf8");
  expect(await isListening(join(sockets, "redis.sock"))).toBe(true);
  // As a cleaner of temporary files does.
  const redisPid = parseInt(await readFile(join(sockets, "redis.pid"), "utf8"));
  await rm(join(sockets, "redis.pid"));
  expect(await second.stop("SIGINT")).toMatchObject({ code: 0 });
  await expect.poll(() => isAlive(redisPid)).toBe(false);
  expect(existsSync(sockets)).toBe(false);
  expect(existsSync(join(dataDir, "postgres", "postmaster.pid"))).toBe(false);

  await using third = spawnHotboard(["start"], env);
  expect(await new Client(await third.ready()).run(TITLES)).toEqual({
    articles: { nodes: [{ title: "After it" }, { title: "Before the crash" }] },
  });
});

it("names a port that another Hotboard has taken in one line", async () => {
  await using site = await startSite({ workers: false });
  const { port } = new URL(site.url);
  const { code, stderr } = await runHotboard(["start"], { ...site.env, PORT: port });
  expect({ code, stderr }).toEqual({
    code: 1,
    stderr: `hotboard: Port ${port} on 127.0.0.1 is taken. Set PORT to a free one.\n`,
  });
});

it.each([
  [
    "DATABASE_URL",
    "postgres://user:hunter2@127.0.0.1:PORT/db",
    /^hotboard: Cannot use PostgreSQL at 127\.0\.0\.1:\d+: .*ECONNREFUSED.*\n$/,
  ],
  [
    "REDIS_URL",
    "redis://:hunter2@127.0.0.1:PORT",
    /^hotboard: Cannot use Redis at 127\.0\.0\.1:\d+: .*ECONNREFUSED.*\n$/,
  ],
  ["HOTBOARD_VIEW_WINDOW", "soon", /^hotboard: HOTBOARD_VIEW_WINDOW: must be a duration.*\n$/],
])("names a bad %s in one line, without its password", async (name, value, line) => {
  await using stores = await createStores();
  const closed = createServer().listen(0, "127.0.0.1");
  await once(closed, "listening");
  const { port } = closed.address();
  await closed[Symbol.asyncDispose]();
  const { code, stderr } = await runHotboard(["start"], {
    ...stores.env,
    HOTBOARD_LOG_LEVEL: "info",
    [name]: value.replace("PORT", port),
  });
  expect(code).toBe(1);
  expect(stderr).toMatch(line);
  expect(stderr).not.toContain("hunter2");
});

it.each(["a closed pipe", "a full disk"])("goes on serving when its log is %s", async (kind) => {
  await using stores = await createStores();
  const env = { ...stores.env, HOTBOARD_LOG_LEVEL: "debug" };
  const script = `exec "$0" bin/hotboard.js start ${kind === "a full disk" ? "2>/dev/full" : ""}`;
  await using server = spawnCommand("sh", ["-c", script, process.execPath], { env });
  const guest = new Client(await server.ready());
  server.child.stderr.destroy();
  const writer = new Client(guest.url, (await guest.run(SIGN_UP)).signUp);
  for (const title of ["One", "Two"]) await writer.post({ title });
  expect((await writer.run(TITLES)).articles.nodes).toHaveLength(2);
  expect(await server.stop()).toMatchObject({ code: 0 });
});

it("knows which versions of Node lack what it needs", () => {
  const versions = ["v20.19.0", "v22.20.0", "v24.0.0", "v24.8.0", "v24.9.0", "v24.10.0", "v25.0.0"];
  expect(versions.filter(isOldNode)).toEqual(["v20.19.0", "v22.20.0", "v24.0.0", "v24.8.0"]);
});
