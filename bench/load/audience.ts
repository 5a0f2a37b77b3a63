import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";

/** Sockets that hold one subscription each. They parse nothing, so that the server is what is measured. */
export class Audience implements Disposable {
  /** Connections that failed and were tried again. */
  retries = 0;
  /** Called for each result after a socket's first. */
  readonly watchers = new Set<(message: Buffer) => void>();
  readonly #url: string;
  readonly #query: string;
  readonly #sockets = new Set<WebSocket>();

  constructor(url: string, query: string) {
    this.#url = `${url.replace("http", "ws")}/graphql`;
    this.#query = query;
  }

  /** Connects them all at once, and resolves when each has its first result. */
  async add(count: number): Promise<void> {
    await Promise.all(Array.from({ length: count }, () => this.#join()));
  }

  async #join(): Promise<void> {
    for (let attempt = 1; !(await this.#connect()); attempt++) {
      if (attempt === 5) throw new Error("A subscriber could not connect in five attempts.");
      this.retries++;
      await sleep(1000);
    }
  }

  #connect(): Promise<boolean> {
    const { promise, resolve, reject } = Promise.withResolvers<boolean>();
    const socket = new WebSocket(this.#url, "graphql-transport-ws", { skipUTF8Validation: true });
    const send = (message: object): void => socket.send(JSON.stringify(message));
    this.#sockets.add(socket);
    socket.on("error", () => {});
    socket.on("close", () => resolve(false));
    socket.on("open", () => send({ type: "connection_init" }));
    socket.once("message", () => {
      send({ type: "subscribe", id: randomUUID(), payload: { query: this.#query } });
      socket.once("message", (first: Buffer) => {
        if (!first.includes('"next"') || first.includes('"errors"')) reject(new Error(`A subscriber got ${first}`));
        socket.on("message", (message: Buffer) => this.watchers.forEach((watch) => watch(message)));
        resolve(true);
      });
    });
    return promise;
  }

  /** Drops every socket, as a broken network would. */
  [Symbol.dispose](): void {
    for (const socket of this.#sockets) socket.terminate();
    this.#sockets.clear();
  }
}
