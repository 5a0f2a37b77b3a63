import type { IncomingMessage } from "node:http";
import type { ChangeLog, Stamp } from "@hotboard/cache";
import { type Caller, HotboardError, now, tags, type Viewer } from "@hotboard/core";
import { CloseCode } from "graphql-ws";
import type { WebSocket } from "ws";
import type { Engine } from "../engine.ts";

/** graphql-ws clients reconnect after either. */
export const GOING_AWAY = 1001;
export const TRY_AGAIN_LATER = 1013;

const PING_AFTER_MS = 20_000;
const PONG_WITHIN_MS = 20_000;
/** Pushes wait for a congested socket. Answers cannot, so they are what could fill this. */
const LARGEST_BACKLOG = 8 * 2 ** 20;

export interface ConnectionDeps {
  engine: Engine;
  changes: ChangeLog;
}

/** One socket: whose it is, and whether it is alive and keeping up. */
export class Connection {
  readonly socket: WebSocket;
  readonly address: string;
  authorization: string | undefined;
  readonly #request: IncomingMessage;
  readonly #deps: ConnectionDeps;
  /** What the last check of the credential found, and what would make that out of date. */
  #credential: (Stamp & Pick<Viewer, "expiresAt">) | undefined;
  #checking = false;
  #pingedAt: number | undefined;
  /** Spread out, so that sockets that arrived together are not pinged together. */
  #pingAt = now() + PING_AFTER_MS * (0.5 + Math.random() / 2);
  #drained: Promise<void> | undefined;

  constructor(socket: WebSocket, request: IncomingMessage, address: string, deps: ConnectionDeps) {
    this.socket = socket;
    this.address = address;
    this.#request = request;
    this.#deps = deps;
    socket.on("pong", () => (this.#pingedAt = undefined));
    // `ws` has already closed the socket with the code that fits, such as 1009 for a message that is too large.
    socket.on("error", () => {});
  }

  /** The caller as of now. A credential that is no longer good closes the socket, and rejects. */
  async identify(): Promise<Caller> {
    const n = this.#deps.changes.seen;
    try {
      const caller = await this.#deps.engine.identify(this.#request, this.authorization);
      const { viewer } = caller;
      if (viewer) this.#credential = { n, tags: [tags.user(viewer.id)], expiresAt: viewer.expiresAt };
      return caller;
    } catch (error) {
      if (error instanceof HotboardError && error.extensions.code === "UNAUTHENTICATED") {
        this.socket.close(CloseCode.Forbidden, "The credential is not valid. Sign in again.");
      }
      throw error;
    }
  }

  /** Checks the credential again if it has expired or its user has changed. */
  recheckCredential(): void {
    const credential = this.#credential;
    if (!credential || this.#checking) return;
    if (Date.now() < credential.expiresAt && this.#deps.changes.isCurrent(credential)) return;
    this.#checking = true;
    this.identify()
      .catch(() => {})
      .finally(() => (this.#checking = false));
  }

  /** A ping queues behind whatever is unsent, so this ends a socket that has stopped reading as well as a dead one. */
  checkPulse(): void {
    if (this.socket.bufferedAmount > LARGEST_BACKLOG || now() - (this.#pingedAt ?? Infinity) > PONG_WITHIN_MS) {
      this.#giveUp();
    } else if (this.#pingedAt === undefined && now() >= this.#pingAt) {
      this.#pingedAt = now();
      this.#pingAt = now() + PING_AFTER_MS;
      this.socket.ping();
    }
  }

  get open(): boolean {
    return this.socket.readyState === this.socket.OPEN;
  }

  get congested(): boolean {
    return this.#request.socket.writableNeedDrain;
  }

  /** Resolves when a congested socket has caught up, and never if it closes first. */
  drained(): Promise<void> {
    return (this.#drained ??= new Promise((resolve) => {
      this.#request.socket.once("drain", () => {
        this.#drained = undefined;
        resolve();
      });
    }));
  }

  send(message: string | Buffer): void {
    if (!this.open) return;
    if (this.socket.bufferedAmount > LARGEST_BACKLOG) this.#giveUp();
    else this.socket.send(message, { binary: false });
  }

  /** Sends results that are already JSON, in one write. Only the envelope is made for this socket. */
  push(id: string, results: readonly Buffer[]): void {
    const head = Buffer.from(`{"id":${JSON.stringify(id)},"type":"next","payload":`);
    this.#request.socket.cork();
    for (const result of results) this.send(Buffer.concat([head, result, TAIL]));
    this.#request.socket.uncork();
  }

  #giveUp(): void {
    this.socket.close(TRY_AGAIN_LATER, "This socket is not reading what is sent to it.");
  }
}

const TAIL = Buffer.from("}");
