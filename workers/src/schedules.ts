import type { Schedule } from "@hotboard/subgraph-kit";
import type { JobSchedulerJson, Queue } from "bullmq";

/** A schedule may be one period from its time, or this much: workers are busy, and their clocks differ. */
const LEAST_SLACK_MS = 3000;
/** A job that comes round sooner than this needs no retry. */
const RETRY_FROM_MS = 60_000;

/**
 * Registers each schedule that BullMQ is not keeping. Schedules vanish with Redis's data, end when Redis is too full
 * to take their next job, and stall for as long as a clock steps back. True if one was overdue: no worker took its job.
 */
export async function repairSchedules(queue: Queue, schedules: Schedule[]): Promise<boolean> {
  let overdue = false;
  const registered = await queue.getJobSchedulers();
  for (const { name, everyMs } of schedules) {
    const found = registered.find((scheduler) => scheduler?.key === name);
    if (found && isOnTime(found, everyMs)) continue;
    overdue ||= (found?.next ?? Infinity) < Date.now() - LEAST_SLACK_MS;
    if (found) await queue.removeJobScheduler(name);
    const retries = everyMs < RETRY_FROM_MS ? {} : { attempts: 4, backoff: { type: "exponential", delay: 5000 } };
    const opts = { ...retries, removeOnComplete: true, removeOnFail: 100 };
    await queue.upsertJobScheduler(name, { every: everyMs }, { name, opts });
  }
  return overdue;
}

function isOnTime({ every, next = 0 }: JobSchedulerJson, everyMs: number): boolean {
  const dueInMs = next - Date.now();
  const slackMs = Math.max(everyMs, LEAST_SLACK_MS);
  return every === everyMs && dueInMs > -slackMs && dueInMs < everyMs + slackMs;
}
