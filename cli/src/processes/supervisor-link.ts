import { type Siblings, Spending } from "@hotboard/core";
import { Holdings } from "./holdings.ts";
import {
  ALIVE_EVERY_MS,
  type Assignment,
  ASSIGNMENT_VARIABLE,
  type ChildMessage,
  type Count,
  type SupervisorMessage,
} from "./messages.ts";

const SEND_COUNTS_EVERY_MS = 10;
/** The most of a limit that all processes together may have counted without telling each other. */
const UNSHARED_PART = 0.1;

/** Undefined unless a supervisor started this process. */
export function linkToSupervisor(): SupervisorLink | undefined {
  const assignment = process.env[ASSIGNMENT_VARIABLE];
  return assignment ? new SupervisorLink(JSON.parse(assignment)) : undefined;
}

/** A child's end of the channel to its supervisor, which passes its counts on to the other children. */
export class SupervisorLink implements Siblings, Disposable {
  readonly number: number;
  readonly havePort: boolean;
  /** Aborts when the supervisor stops this process, or dies. */
  readonly closed: AbortSignal;
  /** Gives the text of this process's metrics, once it has any. */
  scrape: (() => Promise<string>) | undefined;
  readonly #processes: number;
  readonly #spending = new Map<string, Spending>();
  readonly #holdings = new Map<string, Holdings>();
  #unsent: Count[] = [];

  constructor({ number, of, havePort }: Assignment) {
    this.number = number;
    this.havePort = havePort;
    this.#processes = of;
    const closing = new AbortController();
    const close = (): void => closing.abort(new Error("Interrupted."));
    this.closed = closing.signal;
    if (process.connected) process.on("disconnect", close);
    else close();
    process.on("message", (message: SupervisorMessage) => void this.#receive(message));
    setInterval(() => this.send({ type: "alive" }), ALIVE_EVERY_MS).unref();
  }

  spending(name: string, limit: number, seconds: number): Spending {
    const rule = { limit, seconds, shareFrom: this.#shareFrom(limit) };
    const spending =
      this.#spending.get(name) ?? new Spending(rule, (key, points, endsAt) => this.#share([name, key, points, endsAt]));
    this.#spending.set(name, spending);
    return spending;
  }

  holdings(name: string, limit: number): Holdings {
    const holdings =
      this.#holdings.get(name) ?? new Holdings(this.#shareFrom(limit), (key, held) => this.#share([name, key, held]));
    this.#holdings.set(name, holdings);
    return holdings;
  }

  /** Never rejects: a message to a supervisor that has gone is dropped. */
  send(message: ChildMessage): Promise<unknown> {
    return new Promise((resolve) => process.send!(message, resolve));
  }

  #shareFrom(limit: number): number {
    return (limit * UNSHARED_PART) / this.#processes;
  }

  #share(count: Count): void {
    if (this.#unsent.push(count) > 1) return;
    setTimeout(() => {
      void this.send({ type: "counts", counts: this.#unsent });
      this.#unsent = [];
    }, SEND_COUNTS_EVERY_MS);
  }

  async #receive(message: SupervisorMessage): Promise<void> {
    switch (message.type) {
      case "counts":
        for (const [name, key, amount, windowEnd] of message.counts) {
          if (windowEnd === undefined) this.#holdings.get(name)?.receive(key, amount, message.from);
          else this.#spending.get(name)?.receive(key, amount, windowEnd);
        }
        return;
      case "left":
        return this.#holdings.forEach((holdings) => holdings.forget(message.number));
      case "joined":
        return this.#holdings.forEach((holdings) => holdings.shareAgain());
      case "scrape":
        await this.send({ type: "metrics", text: (await this.scrape?.().catch(() => "")) ?? "" });
    }
  }

  [Symbol.dispose](): void {
    if (process.connected) process.disconnect!();
  }
}
