import { unavailable } from "@hotboard/core";
import { pruneChanges } from "@hotboard/prisma";
import { drain, listSetAsideEvents, readBacklog, retrySetAsideEvents } from "@hotboard/workers";
import { expect, it } from "vitest";
import { range, recorder, startRig } from "./rig.ts";

const IDLE = { waiting: 0, oldestSeconds: 0, retrying: 0, setAside: 0 };

it("hands each event to one of several drains, and identical events over once", async () => {
  const consumer = { ...recorder("a"), batchSize: 50 };
  await using rig = await startRig({ consumers: [consumer] });
  await rig.append(...range(2000));
  await Promise.all(range(4).map(() => drain(rig.db, consumer)));
  expect(consumer.handled.toSorted((a, b) => a - b)).toEqual(range(2000));

  await rig.append(7, 8, 7, 7);
  await drain(rig.db, consumer);
  expect(consumer.handled.slice(2000)).toEqual([8, 7]);
  expect(await readBacklog(rig.db, ["a"])).toEqual([{ consumer: "a", ...IDLE }]);
});

it("leaves one job for a consumer however many commits call it", async () => {
  const consumer = recorder("a");
  await using rig = await startRig({ consumers: [consumer] });
  const jobs = rig.hotboard.redis.connect();
  const prefix = `${rig.hotboard.redis.prefix}{jobs}:jobs`;
  for (const id of range(3)) {
    await rig.append(id);
    await expect.poll(async () => Number(await jobs.get(`${prefix}:id`))).toBe(id);
  }
  expect(await jobs.llen(`${prefix}:wait`)).toBe(1);
  await rig.work();
  await expect.poll(() => consumer.handled).toEqual([1, 2, 3]);
});

it("lets a consumer that hangs, and one whose server is down, delay no other and lose nothing", async () => {
  const release = Promise.withResolvers();
  let down = true;
  const hung = recorder("hung", () => release.promise);
  const cut = recorder("cut", () => down && Promise.reject(unavailable("Down.")));
  const well = recorder("well");
  await using rig = await startRig({ consumers: [hung, cut, well] });
  await rig.work();
  for (const id of range(3)) {
    await rig.append(id);
    await expect.poll(() => well.handled).toEqual(range(id));
  }
  const behind = { ...IDLE, waiting: 3, oldestSeconds: expect.toSatisfy((age) => age > 0) };
  await expect
    .poll(() => readBacklog(rig.db))
    .toEqual([
      { consumer: "cut", ...behind },
      { consumer: "hung", ...behind },
    ]);

  down = false;
  release.resolve();
  await expect.poll(() => [hung.handled, cut.handled]).toEqual([range(3), range(3)]);
});

it("retries an event that always fails, sets it aside alone, and takes it back when told", async () => {
  let broken = true;
  const consumer = recorder("a", (ids) => {
    if (broken && ids.includes(77)) throw new Error("No \0 77.");
  });
  await using rig = await startRig({ consumers: [consumer] });
  await rig.append(...range(300));
  await rig.work();
  await expect.poll(() => consumer.handled).toEqual(range(300).filter((id) => id !== 77));
  await expect.poll(() => readBacklog(rig.db)).toEqual([{ consumer: "a", ...IDLE, retrying: 1 }]);

  async function skipWaits() {
    await rig.db.query("UPDATE core.failed_event SET retry_at = now() WHERE retry_at > now()");
    return listSetAsideEvents(rig.db);
  }
  await expect
    .poll(skipWaits)
    .toMatchObject([{ consumer: "a", articleId: "77", attempts: 5, error: "Error: No  77." }]);
  expect(await readBacklog(rig.db)).toEqual([{ consumer: "a", ...IDLE, setAside: 1 }]);

  broken = false;
  expect(await retrySetAsideEvents(rig.db)).toBe(1);
  await expect.poll(() => readBacklog(rig.db)).toEqual([]);
  expect(consumer.handled.slice(299)).toEqual([77]);
});

it("prunes old idempotency keys and changes", async () => {
  await using rig = await startRig({});
  await rig.db.query(
    `INSERT INTO core.idempotency_key (user_id, key, fingerprint, result_id, created_at)
     VALUES (1, 'old', '', 1, now() - interval '25 hours'), (1, 'new', '', 2, now())`,
  );
  await rig.db.query("CALL core.record_change('older')");
  await rig.db.query("UPDATE core.change_feed SET created_at = now() - interval '1 hour'");
  await rig.db.query("CALL core.record_change('newest')");
  await rig.work();
  await expect.poll(() => rig.db.query("SELECT key FROM core.idempotency_key")).toEqual([{ key: "new" }]);
  // Nothing is pruned above a transaction that is still open, in any database of the server.
  const left = async () => (await pruneChanges(rig.db), rig.db.query("SELECT tags[1] AS tag FROM core.change_feed"));
  await expect.poll(left).toEqual([{ tag: "newest" }]);
});
