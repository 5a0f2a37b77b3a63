import { extname } from "node:path";
import { chargeTime } from "@hotboard/core";
import { Piscina, queueOptionsSymbol, type TaskQueue } from "piscina";
import type { Rendered, RenderTask } from "./render-worker.ts";

type Task = Parameters<TaskQueue["push"]>[0];

const costOf = (task: Task): number => (task[queueOptionsSymbol] as { cost: number }).cost;

/** An ordinary long post waits for at most the one text in hand, however many costly ones are queued. */
class CheapestFirst implements TaskQueue {
  readonly #tasks: Task[] = [];

  get size(): number {
    return this.#tasks.length;
  }

  push(task: Task): void {
    this.#tasks.splice(this.#tasks.findLastIndex((other) => costOf(other) <= costOf(task)) + 1, 0, task);
  }

  shift(): Task | null {
    return this.#tasks.shift() ?? null;
  }

  remove(task: Task): void {
    this.#tasks.splice(this.#tasks.indexOf(task), 1);
  }
}

export interface RenderThread {
  run(task: RenderTask, cost: number): Promise<string>;
  close(): Promise<void>;
}

/** One thread, which ends when idle: rendering can take one core and no more. */
export function startRenderThread(): RenderThread {
  const pool = new Piscina({
    filename: new URL(`./render-worker${extname(import.meta.url)}`, import.meta.url).href,
    minThreads: 0,
    maxThreads: 1,
    idleTimeout: 60_000,
    taskQueue: new CheapestFirst(),
    resourceLimits: { maxOldGenerationSizeMb: 256 },
    recordTiming: false,
  });
  return {
    async run(task, cost) {
      const { result, ms }: Rendered = await pool.run({ ...task, [queueOptionsSymbol]: { cost } });
      chargeTime(ms);
      return result;
    },
    close: () => pool.destroy(),
  };
}
