import { setTimeout as sleep } from "node:timers/promises";
import {
  createRedisBackendFactory,
  type Job,
  type Processor,
  RedisConnection,
  Worker,
  type WorkerOptions,
} from "bullmq";

const PAUSE_AFTER_ERROR_MS = 500;

/** Without its version check BullMQ assumes Redis 5, and would wait for each scheduled job in whole seconds. */
class Redis7Connection extends RedisConnection {
  constructor(...args: ConstructorParameters<typeof RedisConnection>) {
    super(...args);
    this.client.then(
      () => (this.capabilities.canDoubleTimeout = true),
      () => {},
    );
  }
}

/** BullMQ's worker pauses only after an error of the connection. After any other, it asks again at once, without end. */
export class BackoffWorker extends Worker {
  constructor(name: string, process: Processor, options: WorkerOptions) {
    super(
      name,
      process,
      // The check calls INFO, which a user may lack, and a worker whose one check failed never works again.
      { ...options, skipVersionCheck: true, runRetryDelay: PAUSE_AFTER_ERROR_MS },
      createRedisBackendFactory({ Connection: Redis7Connection }),
    );
  }

  protected override async moveToActive(token: string, name?: string): Promise<Job> {
    try {
      return await super.moveToActive(token, name);
    } catch (error) {
      if (!this.closing) await sleep(PAUSE_AFTER_ERROR_MS);
      throw error;
    }
  }
}
