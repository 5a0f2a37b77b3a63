import { expect, it, vi } from "vitest";
import { recorder, startRig } from "./rig.ts";

function counting() {
  const count = { refills: 0, ticks: 0 };
  const domain = {
    consumers: [recorder("a")],
    schedules: [{ name: "tick", everyMs: 100, run: async () => void count.ticks++ }],
    refillRedis: async () => void count.refills++,
  };
  async function keepsTicking() {
    const before = count.ticks;
    await expect.poll(() => count.ticks).toBeGreaterThan(before + 3);
  }
  return { count, domain, keepsTicking };
}

const filled = (rig) => expect.poll(() => rig.redis.pttl("filled")).toBe(-1);

it("refills once among two workers, and again after a flush and after a snapshot comes back", async () => {
  const { count, domain, keepsTicking } = counting();
  await using rig = await startRig(domain);
  await Promise.all([rig.work(), rig.work()]);
  await keepsTicking();
  await filled(rig);
  expect(count.refills).toBe(1);

  await rig.redis.flushall();
  await expect.poll(() => count.refills).toBe(2);
  await keepsTicking();

  await rig.redisDaemon.stop();
  await rig.redisDaemon.ensure();
  await expect.poll(() => count.refills).toBe(3);
  await keepsTicking();
});

it("starts without waiting for a refill, and repeats one during which Redis was flushed", async () => {
  const refills = [];
  await using rig = await startRig({ refillRedis: () => new Promise((finish) => refills.push(finish)) });
  await rig.work();
  await expect.poll(() => refills.length).toBe(1);
  await rig.redis.flushall();
  refills[0]();
  await expect.poll(() => refills.length).toBe(2);
  refills[1]();
  await filled(rig);
});

it("drains while Redis is full, and resumes its schedules afterwards", async () => {
  const { domain, keepsTicking } = counting();
  await using rig = await startRig(domain);
  await rig.work();
  await keepsTicking();
  await rig.redis.config("SET", "maxmemory", 1);
  await rig.append(1);
  await expect.poll(() => domain.consumers[0].handled).toEqual([1]);
  await rig.redis.config("SET", "maxmemory", 0);
  await keepsTicking();
});

it("takes writes, drains them and stops while Redis is down", async () => {
  const { domain } = counting();
  await using rig = await startRig(domain);
  await rig.work();
  await rig.redisDaemon.stop();
  await rig.append(1);
  await expect.poll(() => domain.consumers[0].handled).toEqual([1]);
});

it("keeps its schedules when the clock steps back", async () => {
  const { count, domain, keepsTicking } = counting();
  await using rig = await startRig(domain);
  await rig.work();
  await keepsTicking();
  const realNow = Date.now;
  using _ = vi.spyOn(Date, "now").mockImplementation(() => realNow() - 3_600_000);
  await keepsTicking();
  expect(count.refills).toBe(1);
});

it("takes jobs again after BullMQ's worker has lost its connection for good", async () => {
  const { count, domain } = counting();
  await using rig = await startRig(domain);
  using connect = vi.spyOn(rig.hotboard.redis, "connect");
  await rig.work();
  await expect.poll(() => count.ticks).toBeGreaterThan(0);
  connect.mock.results.at(-1).value.disconnect();
  const before = count.ticks;
  await expect.poll(() => count.ticks).toBeGreaterThan(before + 3);
});
