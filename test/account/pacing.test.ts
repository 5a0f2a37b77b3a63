import { setImmediate as nextTurn } from "node:timers/promises";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { createPace } from "../../subgraphs/account/src/passwords/pacing.ts";

beforeEach(() => void vi.useFakeTimers({ toFake: ["setTimeout"] }));
afterEach(() => void vi.useRealTimers());

it("rests after work that was done beside a busy event loop", async () => {
  const paced = createPace();
  await paced(async () => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60));
  let started = false;
  const next = paced(async () => (started = true));
  await nextTurn();
  expect(started).toBe(false);
  vi.advanceTimersByTime(500);
  await next;
  expect(started).toBe(true);
});
