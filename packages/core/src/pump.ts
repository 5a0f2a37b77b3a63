/**
 * Runs work when called, one run at a time. Calls that arrive during a run, or the rest after it, share the next
 * run: a burst costs little, and every call is followed by a run that starts after it.
 */
export class Pump {
  readonly #work: () => Promise<number>;
  #called = false;
  #stopped = false;
  #busy = false;
  #run: Promise<void> | undefined;
  #rest: NodeJS.Timeout | undefined;

  /** `work` handles its own failures, and returns how many milliseconds to rest. */
  constructor(work: () => Promise<number>) {
    this.#work = work;
  }

  call(): void {
    this.#called = true;
    if (this.#busy) return;
    this.#busy = true;
    queueMicrotask(() => this.#next());
  }

  /** Resolves once the run in progress, if any, has ended. */
  async stop(): Promise<void> {
    this.#stopped = true;
    clearTimeout(this.#rest);
    await this.#run;
  }

  #next(): void {
    this.#busy = this.#called && !this.#stopped;
    if (!this.#busy) return;
    this.#called = false;
    this.#run = this.#work().then((restMs) => {
      if (!this.#stopped) this.#rest = setTimeout(() => this.#next(), restMs);
    });
  }
}
