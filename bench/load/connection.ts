import { once } from "node:events";
import { connect, type Socket } from "node:net";
import { type GraphqlRequest, toHttp } from "./request.ts";

/** `refused` is a request to come back later. An Error describes any other failure. */
export type Outcome = "answered" | "refused" | Error;

/** Errors come before the data or after it, so this much of the end is enough to look at. */
const TAIL_BYTES = 400;
/** Every socket reads into this, and is done with it before the next one reads. */
const readBuffer = Buffer.allocUnsafe(2 ** 20);

/** One HTTP/1.1 connection, which parses as little as it can, since it shares its cores with the server. */
export class Connection implements Disposable {
  readonly #host: string;
  readonly #port: number;
  readonly #marker: Buffer;
  #socket: Socket | undefined;
  #received: Buffer | undefined;
  #resolve: ((outcome: Outcome) => void) | undefined;

  /** `marker` is text that every correct response holds. */
  constructor(url: string, marker: string) {
    const { host, port } = new URL(url);
    this.#host = host;
    this.#port = Number(port);
    this.#marker = Buffer.from(marker);
  }

  /** Otherwise `send` opens it, as it does again after a server has hung up on an idle connection. */
  async open(): Promise<void> {
    await once(this.#connect(), "connect");
  }

  /** One at a time. Never rejects. */
  send(request: GraphqlRequest): Promise<Outcome> {
    (this.#socket ?? this.#connect()).write(toHttp(this.#host, request), "latin1");
    return new Promise((resolve) => (this.#resolve = resolve));
  }

  [Symbol.dispose](): void {
    this.#socket?.destroy();
  }

  #connect(): Socket {
    const onread = { buffer: readBuffer, callback: (size: number) => (this.#read(readBuffer.subarray(0, size)), true) };
    const socket = connect({ host: "127.0.0.1", port: this.#port, noDelay: true, onread });
    socket.on("error", () => {});
    socket.on("close", () => {
      if (this.#socket !== socket) return;
      this.#socket = undefined;
      this.#finish(new Error("The connection closed before an answer."));
    });
    return (this.#socket = socket);
  }

  #read(chunk: Buffer): void {
    const bytes = this.#received ? Buffer.concat([this.#received, chunk]) : chunk;
    const headEnd = bytes.indexOf("\r\n\r\n");
    const head = bytes.toString("latin1", 0, Math.max(0, headEnd));
    const body = headEnd < 0 ? undefined : wholeBody(head, bytes.subarray(headEnd + 4));
    if (!body) return void (this.#received = bytes === chunk ? Buffer.from(chunk) : bytes);
    if (/\nconnection: close/i.test(head)) {
      this.#socket!.destroy();
      this.#socket = undefined;
    }
    this.#finish(judge(head, body, this.#marker));
  }

  #finish(outcome: Outcome): void {
    this.#resolve?.(outcome);
    this.#resolve = this.#received = undefined;
  }
}

function wholeBody(head: string, rest: Buffer): Buffer | undefined {
  const length = /\ncontent-length: (\d+)/i.exec(head)?.[1];
  if (length) return rest.length < Number(length) ? undefined : rest;
  // JSON holds no carriage return, so each one belongs to the framing of a chunk.
  const chunks = `\r\n${rest.toString("latin1")}`;
  if (!chunks.endsWith("\r\n0\r\n\r\n")) return undefined;
  return Buffer.from(chunks.slice(0, -2).replaceAll(/\r\n[\da-f]+\r\n/gi, ""), "latin1");
}

function judge(head: string, body: Buffer, marker: Buffer): Outcome {
  if (head.startsWith("HTTP/1.1 200") && body.toString("latin1", 0, 8) === '{"data":' && body.includes(marker)) {
    const tail = body.toString("latin1", Math.max(0, body.length - TAIL_BYTES)).trimEnd();
    if (!tail.endsWith("]}") && !tail.includes('"extensions":')) return "answered";
  }
  if (/\nretry-after:/i.test(head)) return "refused";
  return new Error(`${head.slice(9, 12)} ${body.toString("utf8", 0, 500)}`);
}
