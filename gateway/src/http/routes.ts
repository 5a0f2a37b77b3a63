import type { IncomingMessage, ServerResponse } from "node:http";
import { HotboardError, isOutage, now } from "@hotboard/core";
import type { Route, RouteCall } from "@hotboard/subgraph-kit";
import type { GatewayDeps } from "../deps.ts";
import type { OperationParams, RequestReport, Visit } from "../engine.ts";
import type { FederatedEngine } from "../federated-engine.ts";
import { discardBody } from "./body.ts";
import { JSON_TYPE, sendFailure } from "./failure.ts";
import { holdUnsent } from "./unsent.ts";

/** Offers a request to the domains' routes in turn. Never rejects. */
export async function serveRoutes(
  engine: FederatedEngine,
  { routes, log, onRequest }: GatewayDeps,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const startedAt = now();
  let errors: RequestReport["errors"];
  const visit = engine.visitOf(request);
  const { guest, budget } = visit;
  response.setHeader("x-request-id", guest.requestId);
  response.setHeader("x-content-type-options", "nosniff");
  response.setHeader("vary", "origin");
  try {
    await engine.count(visit);
    // Joined as text: as a relative URL, a path that starts with two slashes would name a host.
    const url = request.url!.startsWith("/") ? URL.parse(`http://localhost${request.url}`) : URL.parse(request.url!);
    if (!url) throw new HotboardError("BAD_USER_INPUT", "The request's URL is malformed.");
    const method = request.method === "HEAD" ? "GET" : request.method;
    const matching = routes.filter((route) => route.method === method && route.path.test(url.pathname));
    const query: RouteCall["query"] = (text, variables) => queryAsGuest(engine, visit, { query: text, variables });
    const call = { request, response, url, caller: guest, query };
    if (await budget.spendAsync(() => offer(engine, matching, call)))
      return holdUnsent(response, 0, engine.budgets, budget);
    throw new HotboardError("NOT_FOUND", "There is nothing at this URL. The API is at /graphql.");
  } catch (error) {
    discardBody(request, budget);
    errors = sendFailure(response, error, { requestId: guest.requestId, contentType: JSON_TYPE, log });
  } finally {
    onRequest?.({ caller: guest, startedAt, operation: undefined, errors });
  }
}

async function queryAsGuest(
  engine: FederatedEngine,
  visit: Visit,
  params: OperationParams,
): ReturnType<RouteCall["query"]> {
  const { chunks } = await engine.answer(await engine.admit(visit, undefined, () => engine.operations.prepare(params)));
  return JSON.parse(Buffer.from(chunks.join(""), "latin1").toString());
}

/** Returns whether a route answered. The caller in `call` is a guest. */
async function offer(engine: FederatedEngine, routes: Route[], call: RouteCall): Promise<boolean> {
  for (const route of routes) if (route.static && (await route.handle(call))) return true;
  const others = routes.filter((route) => !route.static);
  if (others.length === 0) return false;

  // A page or an image is served whatever else a browser sends along.
  const { authorization = "" } = call.request.headers;
  let caller;
  try {
    caller = await engine.identify(call.caller, /^Bearer /i.test(authorization) ? authorization : undefined);
  } catch (error) {
    const route = others.find((candidate) => candidate.handleOutage);
    if (!route?.handleOutage || !isOutage(error)) throw error;
    route.handleOutage(call);
    return true;
  }
  for (const route of others) if (await route.handle({ ...call, caller })) return true;
  return false;
}
