import { hash, randomUUID, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type Authenticate,
  ByteWriter,
  HotboardError,
  limits,
  type Log,
  now,
  publicError,
  ReadScope,
  sendBytes,
} from "@hotboard/core";
import type { FormattedExecutionResult } from "graphql";
import { z } from "zod";
import type { LocalSubgraph, SubgraphFetch } from "../subgraph.ts";
import { type Demand, type FeedReader, KEY_HEADER, type Provenance, subgraphKey } from "./protocol.ts";

/** A fetch repeats the client's variables and adds an entity's key for every row. */
const LARGEST_FETCH_BYTES = 4 * limits.requestBytes;
/** Gateways are told to go elsewhere for this long before idle connections close under them. */
const FAREWELL_MS = 300;

const fetchShape = z.looseObject({ query: z.string(), variables: z.record(z.string(), z.unknown()).nullish() });

export interface SubgraphHostDeps {
  subgraphs: LocalSubgraph[];
  db: { pool: { reach(): Promise<void> } };
  settings: { host: string; port: number };
  site: { secret: string };
  changes: FeedReader;
  authenticate: Authenticate;
  /** Whom a request from another vendor's gateway comes from. */
  addressOf(request: IncomingMessage): string;
  log: Log;
}

/** Serves each subgraph at `/NAME`, to Hotboard's gateway or to any other federation gateway. */
export async function startSubgraphHost(deps: SubgraphHostDeps): Promise<{ url: string } & AsyncDisposable> {
  const { settings, changes, log } = deps;
  const subgraphs = new Map(deps.subgraphs.map((subgraph) => [`/${subgraph.name}`, subgraph]));
  const keyDigest = hash("sha256", subgraphKey(deps.site.secret), "buffer");
  let closing = false;

  async function answer(request: IncomingMessage): Promise<[status: number, body: object]> {
    if (closing) return [503, {}];
    if (request.url === "/healthz") return [200, {}];
    if (request.url === "/readyz")
      return Promise.all([changes.sync(), deps.db.pool.reach()]).then(
        () => [200, {}],
        () => [503, {}],
      );
    const subgraph = subgraphs.get(request.url ?? "");
    if (!subgraph || request.method !== "POST") return [404, {}];

    const key = request.headers[KEY_HEADER];
    if (key && !timingSafeEqual(hash("sha256", String(key), "buffer"), keyDigest)) return [403, {}];
    const fetch = await readFetch(request);
    const demand = (fetch as { extensions?: { hotboard?: Demand } }).extensions?.hotboard;
    return [
      200,
      await (key && demand ? serveGateway(subgraph, fetch, demand) : serveStranger(subgraph, fetch, request)),
    ];
  }

  async function serveGateway(subgraph: LocalSubgraph, fetch: SubgraphFetch, demand: Demand): Promise<object> {
    const scope = new ReadScope(now() - (demand.maxAgeMs ?? Infinity));
    await changes.catchUp(demand.position);
    const result = await subgraph.execute(fetch, { ...demand.caller, scope });
    const ageMs = scope.readAt === Infinity ? null : now() - scope.readAt;
    const hotboard: Provenance = { position: changes.position, tags: [...scope.tags], ageMs };
    return { ...result, extensions: { hotboard } };
  }

  /** A caller without the key is believed about nothing: its operation is validated and its token checked. */
  async function serveStranger(
    subgraph: LocalSubgraph,
    fetch: SubgraphFetch,
    request: IncomingMessage,
  ): Promise<FormattedExecutionResult> {
    subgraph.validate(fetch.query);
    await changes.sync();
    const { authorization, "user-agent": userAgent = "" } = request.headers;
    const viewer = authorization ? await deps.authenticate(authorization.replace(/^Bearer +/i, "")) : null;
    const caller = { viewer, address: deps.addressOf(request), userAgent, requestId: randomUUID() };
    return subgraph.execute(fetch, { ...caller, scope: new ReadScope() });
  }

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    let status = 200;
    let body = new ByteWriter();
    try {
      const answered = await answer(request);
      status = answered[0];
      body.writeJson(answered[1]);
    } catch (error) {
      const { message, extensions } = publicError(error, log);
      body = new ByteWriter();
      body.writeJson({ errors: [{ message, extensions }] });
    }
    if (closing || !request.complete) response.shouldKeepAlive = false;
    response.writeHead(status, { "content-type": "application/json", "content-length": body.length });
    sendBytes(response, body.end());
  }

  const server = createServer({ requestTimeout: 30_000, keepAliveTimeout: 65_000 }, respond);
  await once(server.listen({ port: settings.port, host: settings.host, backlog: 4096 }), "listening");
  const host = settings.host.includes(":") ? `[${settings.host}]` : settings.host;
  return {
    url: `http://${host}:${(server.address() as AddressInfo).port}`,
    async [Symbol.asyncDispose]() {
      closing = true;
      await sleep(FAREWELL_MS);
      await server[Symbol.asyncDispose]();
    },
  };
}

async function readFetch(request: IncomingMessage): Promise<SubgraphFetch> {
  // A browser cannot send this type to another origin without asking first, which rules out forged requests.
  if (!request.headers["content-type"]?.startsWith("application/json")) {
    throw new HotboardError("BAD_USER_INPUT", "Send the request as application/json.");
  }
  if (!(Number(request.headers["content-length"]) <= LARGEST_FETCH_BYTES)) {
    throw new HotboardError("LIMIT_EXCEEDED", `Send a Content-Length of at most ${LARGEST_FETCH_BYTES} bytes.`);
  }
  const fetch = fetchShape.safeParse(await json(request).catch(() => null));
  if (!fetch.success) throw new HotboardError("BAD_USER_INPUT", 'The body must be JSON with a "query".');
  return { ...fetch.data, variables: fetch.data.variables ?? undefined };
}
