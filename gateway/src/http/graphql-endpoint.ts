import { hash } from "node:crypto";
import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from "node:http";
import { type Caller, type Log, now } from "@hotboard/core";
import { OperationTypeNode } from "graphql";
import type { GatewayDeps } from "../deps.ts";
import { type Answer, type Operation, Refusal } from "../engine.ts";
import type { FederatedEngine } from "../federated-engine.ts";
import { Bodies } from "./body.ts";
import { HttpError, JSON_TYPE, sendFailure } from "./failure.ts";
import { HTML_TYPE, notAcceptable, pageType, requireJson, responseType } from "./media-types.ts";
import { fromBody, fromSearch, ParamsReader } from "./params.ts";

const VARY = "accept, authorization, origin";

/** GraphQL over HTTP. A request is parsed and measured before anything is asked of a database. */
export class GraphqlEndpoint {
  readonly #engine: FederatedEngine;
  readonly #log: Log;
  readonly #onRequest: GatewayDeps["onRequest"];
  readonly #publicCacheControl: string;
  readonly #bodies = new Bodies();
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
    const guest = engine.guests.of(request);
    const contentType = responseType(headers.accept);
    let caller = guest;
    let operation: Operation | undefined;
    let errors: Answer["errors"];
    try {
      await engine.throttle.request(guest.address);
      const isPost = method === "POST";
      if (isPost) requireJson(headers["content-type"]);
      else if (method !== "GET" && method !== "HEAD") throw notAllowed("GET, HEAD, POST", "Use GET or POST.");
      else if (wantsSandbox(headers.accept, search)) return await this.#sendSandbox(response);
      if (!contentType) throw notAcceptable();

      const body = isPost ? await this.#bodies.read(request) : undefined;
      const raw = body?.toString("latin1") ?? search;
      operation = engine.operations.recall(raw) ?? (await this.#prepare(raw, body, guest));
      caller = await engine.authenticate(guest, headers.authorization);
      await engine.admit(operation, caller);
      const answer = await engine.answer(operation, caller);
      errors = answer.errors;

      const head: OutgoingHttpHeaders = {
        "content-type": contentType,
        "content-length": answer.body.length,
        "cache-control": "no-store",
        "x-request-id": caller.requestId,
      };
      if (!isPost && answer.complete) {
        head["cache-control"] = operation.shared && !caller.viewer ? this.#publicCacheControl : "private, no-cache";
        head.vary = VARY;
        head.etag = etagOf(answer);
        if (headers["if-none-match"]?.includes(head.etag.slice(2))) return void response.writeHead(304, head).end();
      }
      response.writeHead(200, head).end(answer.body);
    } catch (error) {
      errors = sendFailure(response, error, {
        requestId: guest.requestId,
        contentType: contentType ?? JSON_TYPE,
        log: this.#log,
      });
    } finally {
      this.#onRequest?.({ caller, startedAt, operation, errors });
    }
  }

  async #prepare(raw: string, body: Buffer | undefined, guest: Caller): Promise<Operation> {
    const params = this.#params.read(body ? fromBody(body) : fromSearch(raw));
    const operation = await this.#engine.receive(params, guest);
    const kind = operation.definition.operation;
    if (kind === OperationTypeNode.MUTATION && !body) throw notAllowed("POST", "A mutation must be sent with POST.");
    if (kind === OperationTypeNode.SUBSCRIPTION) {
      const message = "A subscription must be sent over a WebSocket, with the graphql-ws protocol.";
      throw new Refusal([{ message, extensions: { code: "BAD_USER_INPUT" } }]);
    }
    this.#engine.operations.remember(raw, operation);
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
function etagOf(answer: Answer): string {
  return (answer.etag ??= `W/"${hash("sha1", answer.body, "base64url")}"`);
}
