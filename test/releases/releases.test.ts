import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runWorkers } from "@hotboard/cli";
import { describe, expect, inject, it } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { statusOf } from "../image/pictures.ts";
import { createDatabase, runPostgresTool } from "../support/database.ts";
import { runHotboard } from "../support/process.ts";
import { createStores, startSite } from "../support/site.ts";

const FIXTURES = join(import.meta.dirname, "fixtures");

const RESTORES = {
  "site.dump": (file, url) => runPostgresTool("pg_restore", ["--no-owner", "--dbname", url, file]),
  async "site.hotboard"(file, url) {
    await using elsewhere = await createStores();
    const env = { ...elsewhere.env, DATABASE_URL: url };
    expect(await runHotboard(["import", "hotboard", file], env)).toMatchObject({ code: 0 });
  },
};

it("has a fixture of this version", () => {
  expect(readdirSync(FIXTURES)).toContain(manifest.version);
});

describe.each(readdirSync(FIXTURES))("the data of version %s", (version) => {
  const { name, password, image, query, data } = JSON.parse(readFileSync(join(FIXTURES, version, "answers.json")));

  it.each(Object.keys(RESTORES))("opens whole from %s", async (file) => {
    await using database = await createDatabase(inject("postgresUrl"), "template0");
    await RESTORES[file](join(FIXTURES, version, file), database.url);
    // No workers yet: they would sweep away the notifications, which have grown old since.
    await using site = await startSite({ env: { DATABASE_URL: database.url, HOTBOARD_TIME_ZONE: "" }, workers: false });
    const admin = await site.guest().signIn(name, password);
    expect(await admin.run(query)).toEqual(data);
    expect(await statusOf(admin, { url: image })).toBe(200);

    await runWorkers(site.hotboard);
    await admin.comment(await admin.post());
    await site.drained();
    await expect.poll(() => site.differences()).toEqual([]);
  });
});
