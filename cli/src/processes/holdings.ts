import type { SharedHoldings } from "@hotboard/core";

/** What each key holds open in the other processes, by their own latest word. */
export class Holdings implements SharedHoldings {
  readonly #shareFrom: number;
  readonly #share: (key: string, held: number) => void;
  readonly #shared = new Map<string, number>();
  readonly #byProcess = new Map<number, Map<string, number>>();

  /** A key that holds fewer than `shareFrom` in all is kept from the others, so that ordinary readers cost no messages. */
  constructor(shareFrom: number, share: (key: string, held: number) => void) {
    this.#shareFrom = shareFrom;
    this.#share = share;
  }

  elsewhere(key: string): number {
    let sum = 0;
    for (const held of this.#byProcess.values()) sum += held.get(key) ?? 0;
    return sum;
  }

  report(key: string, held: number): void {
    if (!this.#shared.has(key) && held + this.elsewhere(key) < this.#shareFrom) return;
    keep(this.#shared, key, held);
    this.#share(key, held);
  }

  receive(key: string, held: number, from: number): void {
    if (!this.#byProcess.has(from)) this.#byProcess.set(from, new Map());
    keep(this.#byProcess.get(from)!, key, held);
  }

  forget(process: number): void {
    this.#byProcess.delete(process);
  }

  /** For a process that has just joined. */
  shareAgain(): void {
    for (const [key, held] of this.#shared) this.#share(key, held);
  }
}

function keep(counts: Map<string, number>, key: string, held: number): void {
  if (held > 0) counts.set(key, held);
  else counts.delete(key);
}
