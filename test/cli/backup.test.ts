import { mkdtempDisposable, readdir, readFile, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { exportSite } from "@hotboard/transfer";
import { expect, inject, it } from "vitest";
import { createDatabase, runSql } from "../support/database.ts";
import { runHotboard, spawnHotboard } from "../support/process.ts";
import { startSite } from "../support/site.ts";

const scratch = () => mkdtempDisposable(join(tmpdir(), "hotboard-backup-"));
const exportTo = ({ hotboard }, file) => exportSite({ db: hotboard.db, domains: hotboard.domains.all }, file);

it("refuses to read or maintain a site in a folder that has none, and makes nothing there", async () => {
  await using folder = await scratch();
  await writeFile(join(folder.path, "backup"), "the good one");
  for (const command of ["export backup", "check", "rebuild", "status", "user role someone admin"]) {
    expect(await runHotboard(command.split(" "), {}, { cwd: folder.path })).toEqual({
      code: 1,
      stdout: "",
      stderr: expect.stringContaining(`hotboard: There is no site in ${join(folder.path, ".hotboard")}.`),
    });
  }
  expect(await readdir(folder.path)).toEqual(["backup"]);
  expect(await readFile(join(folder.path, "backup"), "utf8")).toBe("the good one");
});

it("leaves a database that holds no site as it is", async () => {
  await using folder = await scratch();
  await using database = await createDatabase(inject("postgresUrl"), "template0");
  const { code, stderr } = await runHotboard(
    ["export", "backup"],
    { DATABASE_URL: database.url },
    { cwd: folder.path },
  );
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining("no site in the database site_") });
  expect(await runSql(database.url, "SELECT FROM pg_namespace WHERE nspname = 'core'")).toEqual([]);
  expect(await readdir(folder.path)).toEqual([]);
});

it("says which site it exported and how many rows, and clears the drafts of killed runs only", async () => {
  await using folder = await scratch();
  await using site = await startSite({ workers: false });
  const author = await site.member();
  for (let n = 0; n < 3; n++) await author.post();
  const drafts = async () => (await readdir(folder.path)).filter((name) => name.endsWith(".partial")).toSorted();
  const others = ["download.0badf00d.partial", "monday.0123abcd-0badf00d.partial"];
  for (const name of [...others, "tuesday.0badf00d.partial"]) await writeFile(join(folder.path, name), "");

  // Each export stands still at this table.
  let beside;
  await site.db.transaction(
    async (tx) => {
      await tx.query("LOCK account.user");
      await using killed = spawnHotboard(["export", join(folder.path, "monday")], site.env);
      await expect.poll(drafts, { timeout: 60_000 }).toHaveLength(4);
      beside = exportTo(site, join(folder.path, "monday"));
      await expect.poll(drafts).toHaveLength(5);
      await killed.stop("SIGKILL");
    },
    { long: true },
  );
  await beside;
  expect(await drafts()).toHaveLength(4);

  const env = { ...site.env, HOTBOARD_LOG_LEVEL: "" };
  const { code, stdout, stderr } = await runHotboard(["export", join(folder.path, "tuesday")], env);
  expect(code).toBe(0);
  expect(stderr).toContain(`Opened the site in the database ${new URL(env.DATABASE_URL).pathname.slice(1)} at /tmp/`);
  expect(stdout).toMatch(/ 3 article\.article\n/);
  expect(stdout).toMatch(/ 1 account\.user\n/);
  expect(await drafts()).toEqual(others);
});

it("does not replace a backup with the export of an empty site", async () => {
  await using site = await startSite({ workers: false });
  await using empty = await startSite({ workers: false });
  const file = join(site.dir, "backup");
  await exportTo(empty, file);
  await exportTo(empty, file);
  await (await site.member()).post();
  await exportTo(site, file);
  const good = await readFile(file);
  await expect(exportTo(empty, file)).rejects.toThrow("no users and no articles");
  expect(await readFile(file)).toEqual(good);
});
