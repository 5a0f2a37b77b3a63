import { setTimeout as sleep } from "node:timers/promises";
import type { Log } from "@hotboard/core";
import { Child } from "./child.ts";
import type { SupervisorMessage } from "./messages.ts";

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 30_000;
/** A process that ends sooner than this doubles the pause before the next. */
const STEADY_AFTER_MS = 60_000;

/** The serving processes of one port. Each that ends is replaced, until they are stopped. */
export class Children implements AsyncDisposable {
  /** By process number. */
  readonly current = new Map<number, Child>();
  readonly replacements = new Map<number, number>();
  /** Aborts when no process is left and a new one cannot start, where a lone process would have ended too. */
  readonly failed: AbortSignal;
  readonly #failing = new AbortController();
  readonly #stopping = new AbortController();
  readonly #count: number;
  readonly #log: Log;
  #env: NodeJS.ProcessEnv;
  #havePort = false;

  constructor(count: number, env: NodeJS.ProcessEnv, log: Log) {
    this.#count = count;
    this.#env = env;
    this.#log = log;
    this.failed = this.#failing.signal;
    // A second Ctrl-C ends this process at once, and must end them too.
    process.once("exit", () => this.current.forEach((child) => child.kill()));
  }

  /** Resolves with the site's URL once all of them serve. */
  async start(): Promise<string> {
    // The first migrates and takes the port alone.
    const url = await this.#run(1);
    this.#env = { ...this.#env, PORT: new URL(url).port || "80" };
    this.#havePort = true;
    this.#stopping.signal.throwIfAborted();
    await Promise.all(Array.from({ length: this.#count - 1 }, (_, i) => this.#run(i + 2)));
    return url;
  }

  async #run(number: number): Promise<string> {
    const url = await this.#spawn(number).ready;
    void this.#keepReplacing(number);
    return url;
  }

  #spawn(number: number): Child {
    const assignment = { number, of: this.#count, havePort: this.#havePort };
    const child = new Child(assignment, this.#env, (counts) =>
      this.#tellOthers(number, { type: "counts", from: number, counts }),
    );
    this.current.set(number, child);
    void child.ended.then(() => this.#tellOthers(number, { type: "left", number }));
    child.ready.then(
      () => this.#tellOthers(number, { type: "joined" }),
      () => {},
    );
    return child;
  }

  #tellOthers(number: number, message: SupervisorMessage): void {
    for (const [other, child] of this.current) if (other !== number) child.send(message);
  }

  async #keepReplacing(number: number): Promise<void> {
    const { signal } = this.#stopping;
    for (let pauseMs = 0; ;) {
      const child = this.current.get(number)!;
      const startedAt = performance.now();
      const reason = (await child.ended) ?? "It was told to stop.";
      if (signal.aborted) return;
      const hadServed = await child.ready.then(Boolean, () => false);
      if (!hadServed && !this.current.values().some(({ serving }) => serving))
        return this.#failing.abort(new Error(reason));

      const wasSteady = performance.now() - startedAt > STEADY_AFTER_MS;
      pauseMs = Math.min(LONGEST_PAUSE_MS, Math.max(FIRST_PAUSE_MS, wasSteady ? 0 : 2 * pauseMs));
      this.#log.error({ process: number, reason, pauseMs }, "a process ended; starting another");
      await sleep(pauseMs, undefined, { signal }).catch(() => {});
      if (signal.aborted) return;
      this.replacements.set(number, (this.replacements.get(number) ?? 0) + 1);
      this.#spawn(number);
    }
  }

  /** Rejects if one that was serving did not stop cleanly. */
  async [Symbol.asyncDispose](): Promise<void> {
    this.#stopping.abort();
    const children = [...this.current.values()];
    const serving = children.map((child) => child.serving);
    const failure = (await Promise.all(children.map((child) => child.stop()))).find((end, i) => end && serving[i]);
    if (failure) throw new Error(failure);
  }
}
