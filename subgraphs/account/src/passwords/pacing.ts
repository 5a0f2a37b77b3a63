import { now } from "@hotboard/core";

/** With the event loop fully busy, paced work has one part of the time to this many of rest. */
const REST_PER_WORK = 9;
/** Work only seems to take longer than this allows for when the whole process was held up. */
const LONGEST_REST_MS = 500;

export type Pace = <Result>(work: () => Promise<Result>) => Promise<Result>;

/**
 * Work on another thread still competes with requests for cores and memory. So each piece is followed by a rest that
 * grows with how busy the event loop was meanwhile: an idle process works flat out, a busy one a tenth of the time.
 */
export function createPace(): Pace {
  let restUntil = 0;
  return async (work) => {
    const restMs = restUntil - now();
    if (restMs >= 1) await new Promise((resolve) => setTimeout(resolve, restMs));
    const before = performance.eventLoopUtilization();
    try {
      return await work();
    } finally {
      const { active, idle, utilization } = performance.eventLoopUtilization(before);
      // Squared, so that serving the sign-ins themselves causes next to no rest.
      restUntil = now() + Math.min(REST_PER_WORK * (active + idle) * (utilization || 0) ** 2, LONGEST_REST_MS);
    }
  };
}
