import { expect, it } from "vitest";
import { runHotboard } from "../support/process.ts";
import { openChaos } from "./chaos.ts";
import { mayBeLost } from "./verdict.ts";

it("keeps every acknowledged write through each kind of fault, and would notice a lost one", async () => {
  await using chaos = await openChaos({ seed: 1 });
  await chaos.storm(chaos.faults, chaos.faults.length, 2500);
  expect((await chaos.verdict()).differences).toEqual([]);

  // The rebuild makes the counters and rankings agree with the loss, so only the record can show it.
  const { hotboard, env } = chaos.deployment;
  const [like] = await hotboard.db.query(
    "DELETE FROM likes.article_like WHERE ctid = (SELECT min(ctid) FROM likes.article_like) RETURNING *",
  );
  expect((await runHotboard(["rebuild", "like", "ranking"], env)).code).toBe(0);
  await expect
    .poll(async () => (await chaos.verdict(0)).differences, { timeout: 60_000 })
    .toContain(`like by ${like.user_id} of ${like.article_id}: lost`);

  await chaos[Symbol.asyncDispose]();
  expect([...chaos.findings]).toEqual([]);
}, 300_000);

it("excuses a lost view only within 5 s of the workers' running before Redis lost its data", () => {
  const stall = { from: 1000, to: 9000, fault: {} };
  const loss = { from: 10_000, to: 11_000, fault: { losesViews: true } };
  expect([4000, 6000, 10_500, 12_000].map((at) => mayBeLost(at, [loss]))).toEqual([false, true, true, false]);
  expect(mayBeLost(0, [stall, loss])).toBe(true);
  expect(mayBeLost(0, [{ ...stall, fault: { sparesWorkers: true } }, loss])).toBe(false);
  expect(mayBeLost(0, [stall])).toBe(false);
});
