import type { Socket } from "node:net";
import { HotboardError, now } from "@hotboard/core";
import type { WebSocket } from "ws";
import type { Budget } from "../budget/budget.ts";
import type { Budgets } from "../budget/budgets.ts";
import type { Holding } from "../budget/holding.ts";
import { budgetLimits } from "../limits.ts";

/** Once its address is out of time a socket is not read. It is ended if what it had already sent holds more than this. */
const FRAMES_WHEN_OVERDRAWN = 20;
const CONTROL_FRAME_BYTES = 6;

/** Charges a socket's address for all that arrives on it, pings too, and for what is held in memory for it. */
export class SocketAccount {
  readonly budget: Budget;
  /** The size of the message that is being handled. */
  messageBytes = 0;
  readonly #socket: WebSocket;
  readonly #holding: Holding;
  #arrivingBytes = 0;
  #frames = 0;
  #closed = false;

  constructor(socket: WebSocket, stream: Socket, budget: Budget, budgets: Budgets) {
    this.budget = budget;
    this.#socket = socket;
    this.#holding = budgets.hold(budget, () => socket.terminate());
    budget.uses++;

    // `ws` parses each chunk, and answers its pings, between these two listeners.
    let startedAt = 0;
    stream.prependListener("data", ({ length }: Buffer) => {
      startedAt = now();
      this.#arrivingBytes += length;
    });
    stream.on("data", () => {
      budget.charge(now() - startedAt);
      this.#hold();
      if (budget.overdrawn) socket.pause();
    });
    const onControlFrame = ({ length }: Buffer): void => this.#countFrame(CONTROL_FRAME_BYTES + length);
    socket.on("ping", onControlFrame).on("pong", onControlFrame);
    socket.on("message", ({ length }: Buffer) => {
      this.messageBytes = length;
      this.#countFrame(Infinity);
    });
    socket.once("close", () => {
      this.#closed = true;
      this.#holding[Symbol.dispose]();
      budget.uses--;
    });
  }

  sent(bytes: number): void {
    this.budget.charge(bytes / budgetLimits.bytesPerMs);
    this.#hold();
  }

  keepSubscription(bytes: number): Disposable {
    const { budget } = this;
    if (budget.subscriptionBytes + bytes > budgetLimits.subscriptionBytes * budget.factor) {
      throw new HotboardError("LIMIT_EXCEEDED", "The subscriptions from this address hold too much memory. End some.");
    }
    budget.subscriptionBytes += bytes;
    return { [Symbol.dispose]: () => void (budget.subscriptionBytes -= bytes) };
  }

  tick(): void {
    this.#frames = 0;
    if (this.#socket.isPaused && !this.budget.overdrawn) this.#socket.resume();
    this.#hold();
  }

  #countFrame(bytes: number): void {
    this.#arrivingBytes = Math.max(0, this.#arrivingBytes - bytes);
    if (++this.#frames > FRAMES_WHEN_OVERDRAWN && this.budget.overdrawn) this.#socket.terminate();
  }

  #hold(): void {
    const bytes = this.#arrivingBytes + this.#socket.bufferedAmount;
    if (!this.#closed && bytes !== this.#holding.bytes) this.#holding.resize(bytes);
  }
}
