import { execFileSync, spawnSync } from "node:child_process";
import { globSync } from "node:fs";
import { appendFile, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { createLog, openServers } from "@hotboard/cli";
import { expect, it } from "vitest";
import { scratchFolder } from "../scale/servers.ts";
import { signUp } from "../scale/steady-load.ts";
import { runSql } from "../support/database.ts";
import { runHotboard, spawnHotboard } from "../support/process.ts";
import { createStores } from "../support/site.ts";
import { fill, FILLED, READ, readiness } from "./reading.ts";

/** A file system of 200 MB. The test is skipped for a user who may not mount one. */
async function mountDisk(skip) {
  const stack = new AsyncDisposableStack();
  const { path } = stack.use(await scratchFolder());
  if (spawnSync("mount", ["-t", "tmpfs", "-o", "size=200m", "tmpfs", path]).status !== 0) {
    await stack.disposeAsync();
    skip("this user cannot mount a file system");
  }
  stack.defer(() => void execFileSync("umount", ["--lazy", path]));
  const filler = join(path, "filler");
  return {
    dataDir: join(path, "data"),
    fillUp: () => expect(appendFile(filler, Buffer.alloc(200 * 2 ** 20))).rejects.toMatchObject({ code: "ENOSPC" }),
    makeRoom: () => rm(filler),
    [Symbol.asyncDispose]: () => stack.disposeAsync(),
  };
}

async function openFilled(url) {
  const author = await signUp(url, "author");
  const id = await fill(author, await signUp(url, "reader"));
  await expect.poll(() => author.run(READ, { id })).toEqual(FILLED);
  return { author, id };
}

const PRIVATE = { PORT: "0", HOTBOARD_RATE_LIMITS: "off", HOTBOARD_LOG_LEVEL: "warn" };
const outputOf = ({ output }) => output.stdout + output.stderr;
/** It fits on no page that the table has already, however it is compressed. */
const longBody = () => Array.from({ length: 500 }, () => crypto.randomUUID()).join(" ");

it("serves reads from a server whose disk is full, also once that refuses new connections", async ({ skip }) => {
  await using disk = await mountDisk(skip);
  await using stores = await createStores();
  await using postgres = await openServers(
    { dataDir: disk.dataDir, redisUrl: "unused" },
    createLog({ logLevel: "silent" }),
  );
  // Somebody else's server has no reserve. One that cannot be deleted or written stands for that.
  const reserve = join(disk.dataDir, "postgres.reserve");
  execFileSync("mount", ["--bind", reserve, reserve]);
  const env = { ...stores.env, ...PRIVATE, DATABASE_URL: postgres.databaseUrl };
  await using first = spawnHotboard(["start"], env);
  const { author, id } = await openFilled(await first.ready());

  await disk.fillUp();
  await expect(author.post({ body: longBody() })).rejects.toThrow("UNAVAILABLE");
  await using second = spawnHotboard(["start"], env);
  const returning = author.at({ url: await second.ready() });

  // A vacuum of the catalogs deletes this cache, and each new connection must then write it again.
  for (const cache of globSync(join(disk.dataDir, "postgres/base/*/pg_internal.init"))) await rm(cache);
  await disk.fillUp();
  await expect(runSql(postgres.databaseUrl, "SELECT")).rejects.toThrow("could not write init file");
  for (const client of [author, returning]) {
    for (let i = 0; i < 12; i++) await expect(client.post({ body: longBody() })).rejects.toThrow("UNAVAILABLE");
    const reads = Array.from({ length: 20 }, () => client.run(READ, { id }));
    expect(await Promise.all(reads)).toEqual(reads.map(() => FILLED));
    expect(await readiness(client)).toBe(200);
  }
  expect(outputOf(first)).toContain("its disk is full");
  expect(outputOf(first) + outputOf(second)).not.toContain('"level":50');

  await disk.makeRoom();
  await author.post({ body: longBody() });
  expect(await runHotboard(["check"], env)).toMatchObject({ code: 0 });
});

it("keeps a private server up on a full disk, through a checkpoint, a crash and a restart", async ({ skip }) => {
  await using disk = await mountDisk(skip);
  const env = { ...PRIVATE, HOTBOARD_DATA_DIR: disk.dataDir };
  await using first = spawnHotboard(["start"], env);
  const { author, id } = await openFilled(await first.ready());

  await disk.fillUp();
  await expect.poll(() => outputOf(first)).toContain("Writes are refused");
  await expect(author.post()).rejects.toThrow("UNAVAILABLE");
  const sockets = await readFile(join(disk.dataDir, "sockets"), "utf8");
  await runSql(`postgresql://hotboard@localhost/postgres?host=${sockets}/pg`, "CHECKPOINT");
  expect(await author.run(READ, { id })).toEqual(FILLED);

  process.kill(parseInt(await readFile(join(disk.dataDir, "postgres/postmaster.pid"), "utf8")), "SIGQUIT");
  await expect.poll(() => outputOf(first)).toContain("starting it again");
  await expect.poll(() => author.run(READ, { id })).toEqual(FILLED);
  await disk.makeRoom();
  await expect.poll(() => author.run(`mutation { updateProfile(bio: "Back") { bio } }`)).toBeDefined();
  await expect.poll(() => globSync(join(disk.dataDir, "postgres.reserve"))).toHaveLength(1);
  expect(await first.stop()).toMatchObject({ code: 0 });

  await disk.fillUp();
  await using second = spawnHotboard(["start"], env);
  const returning = author.at({ url: await second.ready() });
  expect(await returning.run(READ, { id })).toEqual(FILLED);
  await expect(returning.post()).rejects.toThrow("UNAVAILABLE");
  await using backups = await scratchFolder();
  expect(await runHotboard(["export", join(backups.path, "site")], env)).toMatchObject({ code: 0 });
  expect(await second.stop()).toMatchObject({ code: 0 });
});
