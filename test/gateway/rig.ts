import { once } from "node:events";
import { connect } from "node:net";
import { localSubgraphs, openHotboard } from "@hotboard/cli";
import { readSettings } from "@hotboard/core";
import { startGateway } from "@hotboard/gateway";
import { Client } from "../support/client.ts";

/** Another gateway on a site's stores, whose calls to its subgraphs a test can see, delay and break. */
export async function addWatchedGateway(site, env = {}, routes = [], moreSubgraphs = []) {
  const hotboard = site.stack.use(await openHotboard(readSettings({ ...site.env, ...env })));
  const watched = {
    hotboard,
    /** `{ name, query, variables, mutates, viewer }` for each fetch. */
    fetches: [],
    feedReads: 0,
    /** Stands around every fetch. */
    intercept: (_fetch, execute) => execute(),
  };
  const subgraphs = [...localSubgraphs(hotboard), ...moreSubgraphs].map((subgraph) => ({
    ...subgraph,
    async execute(fetch, request) {
      const seen = { name: subgraph.name, ...fetch, viewer: request.viewer };
      watched.fetches.push(seen);
      return watched.intercept(seen, () => subgraph.execute(fetch, request));
    },
  }));
  const { readChanges } = hotboard.db;
  hotboard.db.readChanges = (since) => (watched.feedReads++, readChanges.call(hotboard.db, since));
  const { authenticate } = hotboard.domains.account;
  const gateway = hotboard.use(await startGateway({ ...hotboard, subgraphs, routes, authenticate }));
  return Object.assign(watched, {
    url: gateway.url,
    counts: gateway.counts,
    guest: new Client(gateway.url),
    subgraphs,
    stop: () => gateway[Symbol.asyncDispose](),
    reset() {
      watched.fetches = [];
      watched.intercept = (_fetch, execute) => execute();
    },
  });
}

/** Delays the results of the fetches that match, after they have been read, until `release`. */
export function holdFetches(gateway, matches = (_fetch) => true) {
  const { promise, resolve } = Promise.withResolvers();
  const hold = { held: 0, release: resolve, [Symbol.dispose]: resolve };
  gateway.intercept = async (fetch, execute) => {
    const result = await execute();
    if (matches(fetch)) await (hold.held++, promise);
    return result;
  };
  return hold;
}

export function post(client, body, headers = {}) {
  return client.fetch("/graphql", {
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    body: typeof body === "string" || body instanceof Uint8Array ? body : JSON.stringify(body),
  });
}

export function get(client, params, headers = {}) {
  const texts = Object.entries(params).map(([name, value]) => [name, name === "query" ? value : JSON.stringify(value)]);
  return client.fetch(`/graphql?${new URLSearchParams(texts)}`, { headers });
}

/** A refusal's status and code. */
export async function refusal(pending) {
  const response = await pending;
  return [response.status, (await response.json()).errors?.[0].extensions.code];
}

/** Sends text as it is, and gives what came back once the server has closed the connection. */
export async function sendRaw({ url }, text) {
  const socket = connect(new URL(url).port, "127.0.0.1").setEncoding("utf8");
  let reply = "";
  socket.on("data", (data) => (reply += data)).write(text);
  await once(socket, "close");
  return reply;
}

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
