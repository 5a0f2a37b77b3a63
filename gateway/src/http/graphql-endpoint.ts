import { createHash } from "node:crypto";
import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from "node:http";
import { type Log, now, sendBytes } from "@hotboard/core";
import { OperationTypeNode } from "graphql";
import type { GatewayDeps } from "../deps.ts";
import { type Answer, type Operation, Refusal } from "../engine.ts";
import type { FederatedEngine } from "../federated-engine.ts";
import { discardBody, readBody } from "./body.ts";
import { HttpError, JSON_TYPE, sendFailure } from "./failure.ts";
import { HTML_TYPE, notAcceptable, pageType, requireJson, responseType } from "./media-types.ts";
import { fromBody, fromSearch, ParamsReader } from "./params.ts";
import { holdUnsent, requireRoom } from "./unsent.ts";

const VARY = "accept, authorization, origin";

/** GraphQL over HTTP. A request is parsed and measured before anything is asked of a database. */
export class GraphqlEndpoint {
  readonly #engine: FederatedEngine;
  readonly #log: Log;
  readonly #onRequest: GatewayDeps["onRequest"];
  readonly #publicCacheControl: string;
  readonly #params = new ParamsReader();

  constructor(engine: FederatedEngine, { settings, log, onRequest }: GatewayDeps) {
    const seconds = settings.cdnMaxAgeSeconds;
    this.#engine = engine;
    this.#log = log;
    this.#onRequest = onRequest;
    this.#publicCacheControl =
      seconds > 0 ? `public, max-age=0, s-maxage=${seconds}, stale-while-revalidate=${seconds}` : "public, no-cache";
  }

  /** `search` is the URL from its question mark on. Never rejects. */
  async handle(request: IncomingMessage, response: ServerResponse, search: string): Promise<void> {
    const startedAt = now();
    const engine = this.#engine;
    const { method, headers } = request;
    const visit = engine.visitOf(request);
    const { guest, budget } = visit;
    const contentType = responseType(headers.accept);
    let caller = guest;
    let operation: Operation | undefined;
    let errors: Answer["errors"];
    try {
      await engine.count(visit);
      const isPost = method === "POST";
      if (isPost) requireJson(headers["content-type"]);
      else if (method !== "GET" && method !== "HEAD") throw notAllowed("GET, HEAD, POST", "Use GET or POST.");
      else if (wantsSandbox(headers.accept, search)) return await this.#sendSandbox(response);
      if (!contentType) throw notAcceptable();

      const body = isPost ? await readBody(request, engine.budgets, budget) : undefined;
      const admitted = await engine.admit(visit, headers.authorization, () => this.#read(body, search));
      ({ operation, caller } = admitted);
      const answer = await engine.answer(admitted);
      errors = answer.errors;
      if (!operation.selection.mutates) requireRoom(budget, answer.length);

      const head: OutgoingHttpHeaders = {
        "content-type": contentType,
        "content-length": answer.length,
        "cache-control": "no-store",
        "x-request-id": caller.requestId,
      };
      if (!isPost && answer.complete) {
        head["cache-control"] =
          operation.selection.shared && !caller.viewer ? this.#publicCacheControl : "private, no-cache";
        head.vary = VARY;
        head.etag = etagOf(answer);
        if (headers["if-none-match"]?.includes(head.etag.slice(2))) return void response.writeHead(304, head).end();
      }
      sendBytes(response.writeHead(200, head), answer.chunks);
      holdUnsent(response, answer.chunks.length > 0 ? answer.length : 0, engine.budgets, budget);
    } catch (error) {
      discardBody(request, budget);
      errors = sendFailure(response, error, {
        requestId: guest.requestId,
        contentType: contentType ?? JSON_TYPE,
        log: this.#log,
      });
    } finally {
      this.#onRequest?.({ caller, startedAt, operation, errors });
    }
  }

  #read(body: Buffer | undefined, search: string): Operation {
    const { operations } = this.#engine;
    const raw = body?.toString("latin1") ?? search;
    const known = operations.recall(raw);
    if (known) return known;
    const operation = operations.prepare(this.#params.read(body ? fromBody(body) : fromSearch(raw)));
    const kind = operation.selection.definition.operation;
    if (kind === OperationTypeNode.MUTATION && !body) throw notAllowed("POST", "A mutation must be sent with POST.");
    if (kind === OperationTypeNode.SUBSCRIPTION) {
      const message = "A subscription must be sent over a WebSocket, with the graphql-ws protocol.";
      throw new Refusal([{ message, extensions: { code: "BAD_USER_INPUT" } }]);
    }
    operations.remember(raw, operation);
    return operation;
  }

  async #sendSandbox(response: ServerResponse): Promise<void> {
    const page = await this.#engine.apollo.sandboxPage();
    response.writeHead(200, { "content-type": HTML_TYPE, "cache-control": "no-store", vary: VARY }).end(page);
  }
}

function wantsSandbox(accept: string | undefined, search: string): boolean {
  return pageType(accept) === HTML_TYPE && !/[?&](query|extensions)=/.test(search);
}

function notAllowed(allow: string, message: string): HttpError {
  return new HttpError(405, "BAD_USER_INPUT", message, { allow });
}

/** Weak, so that it still matches after a proxy has compressed the body. */
function etagOf({ chunks }: Answer): string {
  const hash = createHash("sha1");
  for (const chunk of chunks) hash.update(chunk, "latin1");
  return `W/"${hash.digest("base64url")}"`;
}
