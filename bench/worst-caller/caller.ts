import { type ClientRequest, request } from "node:http";
import type { Duplex } from "node:stream";

/** Only named in a header. It is in the range that is set aside for benchmarks, apart from every reader's. */
const ADDRESS = "198.19.0.1";
/** In this media type, an operation that is refused does not get status 200. */
const ACCEPT = "application/graphql-response+json";

export const OPCODES = { text: 1, ping: 9 } as const;

/** A client's WebSocket frame of under 64 KiB. Its mask is zero, which leaves the payload as it is. */
export function frame(opcode: number, text: string): Buffer {
  const payload = Buffer.from(text);
  const { length } = payload;
  const size = length < 126 ? [0x80 | length] : [0x80 | 126, length >> 8, length & 255];
  return Buffer.concat([Buffer.from([0x80 | opcode, ...size, 0, 0, 0, 0]), payload]);
}

export const message = (content: object): Buffer => frame(OPCODES.text, JSON.stringify(content));

/** Speaks to the benchmark's own server from one address. It parses no answer, and only counts their statuses. */
export class Caller {
  readonly statuses: Record<string, number> = {};
  readonly #port: number;

  constructor(port: number) {
    this.#port = port;
  }

  /** The request is left for the caller to end, and its response is left unread. */
  open(method: string, path: string, headers: Record<string, string | number>): ClientRequest {
    const options = { host: "127.0.0.1", port: this.#port, method, path };
    const count = ({ statusCode = 0 }): void => void (this.statuses[statusCode] = (this.statuses[statusCode] ?? 0) + 1);
    return request({ ...options, headers: { ...headers, accept: ACCEPT, "x-forwarded-for": ADDRESS } })
      .on("response", count)
      .on("upgrade", count)
      .on("error", () => {});
  }

  post(path: string, type: string, body: Buffer | string, token?: string): ClientRequest {
    return this.open("POST", path, { "content-type": type, ...(token && { authorization: `Bearer ${token}` }) }).end(
      body,
    );
  }

  graphql(query: string, token?: string, variables?: object): ClientRequest {
    return this.post("/graphql", "application/json", JSON.stringify({ query, variables }), token);
  }

  /** A socket that graphql-ws has acknowledged, which is then not read; undefined if it was refused. */
  socket(): Promise<Duplex | undefined> {
    const { promise, resolve } = Promise.withResolvers<Duplex | undefined>();
    const upgrade = this.open("GET", "/graphql", {
      connection: "upgrade",
      upgrade: "websocket",
      "sec-websocket-version": 13,
      "sec-websocket-key": Buffer.alloc(16).toString("base64"),
      "sec-websocket-protocol": "graphql-transport-ws",
    });
    upgrade.on("response", (response) => (response.resume(), resolve(undefined)));
    upgrade.on("error", () => resolve(undefined));
    upgrade.on("upgrade", (_, socket) => {
      socket.on("error", () => {}).on("close", () => resolve(undefined));
      socket.once("data", () => resolve(socket.pause()));
      socket.write(message({ type: "connection_init" }));
    });
    upgrade.end();
    return promise;
  }
}

/** Throws the response away, and resolves when the request is over, however it ended. */
export function finished(sent: ClientRequest): Promise<void> {
  return new Promise((resolve) => sent.on("response", (response) => response.resume()).on("close", resolve));
}
