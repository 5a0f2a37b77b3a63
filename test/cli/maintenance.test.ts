import { migrate } from "@hotboard/prisma";
import { expect, inject, it } from "vitest";
import { createDatabase } from "../support/database.ts";
import { runHotboard } from "../support/process.ts";
import { startSite } from "../support/site.ts";

it("exits with 1 while derived data differs from the truth, until it is rebuilt", async () => {
  await using site = await startSite();
  const author = await site.member();
  const id = await author.post();
  await author.like(id);
  await site.drained();
  await site.db.query("UPDATE article.page_range SET count = count + 1");

  expect(await runHotboard(["check"], site.env)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("board general"),
  });
  expect(await runHotboard(["rebuild"], site.env)).toMatchObject({ code: 0 });
  expect(await runHotboard(["check"], site.env)).toMatchObject({
    code: 0,
    stdout: "Derived data matches the truth.\n",
  });
});

it("migrates an empty database once when several processes try together", async () => {
  await using database = await createDatabase(inject("postgresUrl"), "template0");
  const applied = await Promise.all([1, 2, 3].map(() => migrate(database.url)));
  expect(applied.toSorted()).toEqual([false, false, true]);
});

it("refuses to run parts apart without a shared secret", async () => {
  expect(await runHotboard(["serve", "gateway"], {})).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("HOTBOARD_SECRET"),
  });
});
