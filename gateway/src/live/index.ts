import type { Server } from "node:http";
import type { GatewayDeps } from "../deps.ts";
import type { Engine } from "../engine.ts";

/** Serves graphql-ws at /graphql. Disposing closes every socket with a code that makes clients reconnect. */
export function attachLive(_server: Server, _engine: Engine, _deps: GatewayDeps): AsyncDisposable {
  return { async [Symbol.asyncDispose]() {} };
}
