import { now, publicError, responseTooLarge } from "@hotboard/core";
import { type ExecutionArgs, GraphQLError, type GraphQLFormattedError, parse } from "graphql";
import { CloseCode, makeServer, type SubscribePayload } from "graphql-ws";
import type { GatewayDeps } from "../deps.ts";
import type { Engine, Operation } from "../engine.ts";
import { tooLargeAnswer } from "../reads/response.ts";
import { type Connection, GOING_AWAY, toBuffer, TRY_AGAIN_LATER } from "./connection.ts";
import { errorsOf } from "./feed.ts";
import type { Feeds } from "./feeds.ts";
import { LARGEST_BACKLOG, Quota } from "./limits.ts";
import { createSubscriptions, type Lifetime } from "./subscription.ts";

/** Generous, because a gateway that has just started meets all its clients at once. */
const INIT_WITHIN_MS = 10_000;

/** graphql-ws keeps a document for as long as its operation runs, and reads only its kind. See `Lifetime`. */
const STAND_IN = parse("subscription { __typename }");

export interface Protocol {
  speak(connection: Connection): void;
  /** Takes no further operation, and resolves when those in flight have their answers. */
  finish(): Promise<void>;
}

/** graphql-ws keeps the protocol's order and close codes; every operation goes through the engine, as over HTTP. */
export function createProtocol(
  engine: Engine,
  feeds: Feeds,
  { settings, siblings, log, onRequest }: GatewayDeps,
): Protocol {
  const limitFactor = settings.rateLimitFactor;
  const operations = new Quota("operations on one socket", limitFactor);
  const subscriptions = new Quota("subscriptions from one address", limitFactor, siblings);
  const openSubscription = createSubscriptions(engine, feeds);
  const inFlight = new Set<Promise<unknown>>();
  let finishing = false;

  async function begin(connection: Connection, id: string, payload: SubscribePayload): Promise<ExecutionArgs> {
    const startedAt = now();
    const { messageBytes } = connection.account;
    using held = new DisposableStack();
    held.use(operations.take(connection));
    const visit = connection.visit();
    await engine.count(visit);
    const { query, operationName, variables } = payload;
    const read = (): Operation => engine.operations.prepare({ query, operationName, variables });
    const admitted = await connection.withCredential(() => engine.admit(visit, connection.authorization, read));
    const { operation, caller } = admitted;

    let lifetime: Lifetime;
    if (operation.selection.definition.operation === "subscription") {
      held.use(subscriptions.take(connection.address));
      lifetime = await openSubscription({ connection, id, admitted, messageBytes, held });
    } else {
      const answer = await engine.answer(admitted);
      const { chunks, errors } =
        answer.length > LARGEST_BACKLOG ? tooLargeAnswer(responseTooLarge(LARGEST_BACKLOG)) : answer;
      onRequest?.({ caller, startedAt, operation, errors });
      lifetime = once(() => connection.push(id, [toBuffer(chunks)]));
    }
    return { schema: engine.schema, document: STAND_IN, contextValue: lifetime };
  }

  const server = makeServer<Record<string, unknown>, Connection>({
    connectionInitWaitTimeout: INIT_WITHIN_MS,
    async onConnect(context) {
      const { extra: connection, connectionParams } = context;
      // Only the credential is kept: the rest may be as large as a message.
      Object.assign(context, { connectionParams: undefined });
      const authorization = authorizationIn(connectionParams) ?? authorizationIn(connectionParams?.headers);
      if (authorization !== undefined && typeof authorization !== "string") return false;
      if (authorization !== undefined) connection.authorization = authorization;
      if (!connection.authorization) return true;
      try {
        await connection.identify();
        return true;
      } catch (error) {
        publicError(error, log);
        connection.socket.close(TRY_AGAIN_LATER, "The credential cannot be checked now.");
        return false;
      }
    },
    async onSubscribe({ extra: connection }, id, payload) {
      // The client sends the operation again after it reconnects.
      if (finishing) return new Promise<never>(() => {});
      const begun = begin(connection, id, payload).catch((error) => errorsOf(error, log).map(revive));
      inFlight.add(begun);
      return begun.finally(() => inFlight.delete(begun));
    },
    subscribe: ({ contextValue }) => contextValue as Lifetime,
  });

  return {
    speak(connection) {
      const { socket } = connection;
      function crash(err: unknown): void {
        log.debug({ err }, "a socket broke the protocol");
        socket.close(CloseCode.BadRequest, "Invalid message received");
      }
      const closed = server.opened(
        {
          protocol: socket.protocol,
          send: (message) => connection.send(message),
          close: (code, reason) => socket.close(code, fit(reason)),
          onMessage: (handle) => socket.on("message", (data) => connection.open && handle(String(data)).catch(crash)),
        },
        connection,
      );
      socket.once("close", (code, reason) => closed(code, String(reason)));
      if (finishing) socket.close(GOING_AWAY);
    },
    async finish() {
      finishing = true;
      await Promise.all(inFlight);
    },
  };
}

function authorizationIn(params: unknown): unknown {
  const entry = Object.entries(typeof params === "object" ? (params ?? {}) : {}).find(
    ([name]) => name.toLowerCase() === "authorization",
  );
  return entry?.[1] ?? undefined;
}

/** The life of a query or a mutation. graphql-ws asks for its result only if the client has not cancelled it. */
// oxlint-disable-next-line require-yield
async function* once(send: () => void): Lifetime {
  send();
}

/** graphql-ws wants error objects, and sends whatever their `toJSON` gives. */
function revive(error: GraphQLFormattedError): GraphQLError {
  return Object.assign(new GraphQLError(error.message), { toJSON: () => error });
}

/** A close frame holds 123 bytes of reason, and graphql-ws may quote the client's id in one. */
function fit(reason = ""): string {
  return Buffer.byteLength(reason) <= 123 ? reason : "";
}
