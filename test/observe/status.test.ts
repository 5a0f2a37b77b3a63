import { runWorkers } from "@hotboard/cli";
import { expect, it } from "vitest";
import { runHotboard } from "../support/process.ts";
import { startSite } from "../support/site.ts";

it("reports a late consumer, then an event that is set aside, and is content once that is retried", async () => {
  await using site = await startSite({ workers: false, env: { HOTBOARD_LOG_LEVEL: "silent" } });
  const status = (...args) => runHotboard(["status", ...args], site.env);
  const [author, reader] = [await site.member(), await site.member()];
  const id = await author.post();
  await reader.comment(id);
  await site.db.query("UPDATE core.outbox SET created_at = now() - interval '1 hour' WHERE consumer = 'ranking'");

  const late = await status();
  expect(late.code).toBe(1);
  expect(late.stdout).toMatch(/│ ranking +│ 2 +│ 36\d\d +│ 0 +│ 0 +│/);
  expect(late.stdout.match(/\S+ is behind/g)).toEqual(["ranking is behind"]);

  await site.db.query("ALTER TABLE notification.notification ADD CONSTRAINT broken CHECK (false)");
  await runWorkers(site.hotboard);
  await expect
    .poll(async () => {
      await site.db.query("UPDATE core.failed_event SET retry_at = now(), attempts = 4 WHERE retry_at > now()");
      return site.db.query("SELECT consumer FROM core.failed_event WHERE retry_at IS NULL");
    })
    .toHaveLength(1);
  expect(await status()).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(`failed \\d times on comment.created of article ${id}: .*broken`),
  });

  await site.db.query("ALTER TABLE notification.notification DROP CONSTRAINT broken");
  expect(await status("--retry")).toMatchObject({ code: 0, stdout: "Queued 1 event again.\n" });
  await site.drained();
  expect(await site.db.query("SELECT 1 FROM notification.notification")).toHaveLength(1);
  expect(await status()).toMatchObject({ code: 0, stdout: expect.stringContaining("PostgreSQL and Redis answer.") });
}, 90_000);
