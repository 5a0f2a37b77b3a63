import type { IncomingMessage } from "node:http";
import type { ChangeFeed, Stamp } from "@hotboard/cache";
import { type Bytes, type Caller, HotboardError, now, tags, type Viewer } from "@hotboard/core";
import { CloseCode } from "graphql-ws";
import type { WebSocket } from "ws";
import type { Engine, Visit } from "../engine.ts";
import { LARGEST_BACKLOG } from "./limits.ts";
import { SocketAccount } from "./socket-account.ts";

/** graphql-ws clients reconnect after either. */
export const GOING_AWAY = 1001;
export const TRY_AGAIN_LATER = 1013;

const PING_AFTER_MS = 20_000;
const PONG_WITHIN_MS = 20_000;

export interface ConnectionDeps {
  engine: Engine;
  changes: ChangeFeed;
}

/** One socket: whose it is, and whether it is alive and keeping up. */
export class Connection {
  readonly socket: WebSocket;
  readonly address: string;
  readonly account: SocketAccount;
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

  constructor(socket: WebSocket, request: IncomingMessage, { guest, budget }: Visit, deps: ConnectionDeps) {
    this.socket = socket;
    this.address = guest.address;
    this.account = new SocketAccount(socket, request.socket, budget, deps.engine.budgets);
    // The upgrade's own header, unless `connection_init` brings another.
    this.authorization = request.headers.authorization;
    this.#request = request;
    this.#deps = deps;
    socket.on("pong", () => (this.#pingedAt = undefined));
    // `ws` has already closed the socket with the code that fits, such as 1009 for a message that is too large.
    socket.on("error", () => {});
  }

  /** Each operation on a socket is a request of its own. */
  visit(): Visit {
    return this.#deps.engine.visitOf(this.#request);
  }

  /** The caller as of now. */
  async identify(): Promise<Caller> {
    const { guest } = this.visit();
    return (
      await this.withCredential(async () => ({ caller: await this.#deps.engine.identify(guest, this.authorization) }))
    ).caller;
  }

  /** Runs a step that checks the credential. One that is no longer good closes the socket, and rejects. */
  async withCredential<Checked extends { caller: Caller }>(check: () => Promise<Checked>): Promise<Checked> {
    const { version } = this.#deps.changes;
    try {
      const checked = await check();
      const { id, sessionId, expiresAt } = checked.caller.viewer ?? {};
      if (id) this.#credential = { version, tags: [tags.user(id), tags.session(sessionId!)], expiresAt: expiresAt! };
      return checked;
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
    this.account.tick();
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
    this.account.sent(results.reduce((bytes, { length }) => bytes + length, 0));
  }

  #giveUp(): void {
    this.socket.close(TRY_AGAIN_LATER, "This socket is not reading what is sent to it.");
  }
}

const TAIL = Buffer.from("}");

export const toBuffer = (chunks: Bytes[]): Buffer => Buffer.from(chunks.join(""), "latin1");
