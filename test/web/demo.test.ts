import { existsSync } from "node:fs";
import { mkdtempDisposable } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it } from "vitest";
import { Client } from "../support/client.ts";
import { spawnHotboard } from "../support/process.ts";
import { useSite } from "../support/site.ts";

const site = useSite({ workers: false });

it("runs a lively Korean and English demo, beside a real site that it leaves alone", { timeout: 180_000 }, async () => {
  await using folder = await mkdtempDisposable(join(tmpdir(), "hb-"));
  const { DATABASE_URL, REDIS_URL } = site.env;
  const HOTBOARD_DATA_DIR = join(folder.path, "real");
  await using demo = spawnHotboard(["start", "--demo"], { DATABASE_URL, REDIS_URL, HOTBOARD_DATA_DIR, PORT: "0" });
  const guest = new Client(await demo.ready());

  const ranking = async () => {
    const { hotArticles } = await guest.run("{ hotArticles { article { title } } }");
    return hotArticles.map(({ article }) => article.title);
  };
  const atFirst = await ranking();
  expect(atFirst).toHaveLength(10);
  expect(new Set(atFirst.map((title) => /[가-힣]/.test(title)))).toEqual(new Set([true, false]));
  await expect.poll(ranking, { interval: 250 }).not.toEqual(atFirst);

  expect(await site.db.query("SELECT id FROM article.article")).toEqual([]);
  expect(existsSync(HOTBOARD_DATA_DIR)).toBe(false);
});
