import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { expect } from "vitest";
import { Client } from "../support/client.ts";
import { spawnHotboard } from "../support/process.ts";

/** A process of Hotboard's at the default log level, with its log parsed. */
export async function startProcess(args, env, options?) {
  const server = spawnHotboard(args, { ...env, HOTBOARD_LOG_LEVEL: "" }, options);
  const url = await server.ready();
  const lines = () =>
    server.output.stderr
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  async function metricsUrl() {
    const announcement = () => lines().find(({ msg }) => msg === "serving metrics");
    await expect.poll(announcement).toBeDefined();
    return `http://127.0.0.1:${announcement().port}/metrics`;
  }
  return { ...server, url, lines, metricsUrl };
}

/** The same person, behind a proxy that gives their requests this id. */
export function withId(client, id) {
  return new Client(client.url, { ...client, headers: { ...client.headers, "x-request-id": id } });
}

/** Each series' value, by its name and labels as they are written. */
export async function scrape(url) {
  const lines = (await (await fetch(url)).text()).split("\n").filter((line) => /^\w/.test(line));
  return Object.fromEntries(lines.map((line) => /^(.*) (\S+)$/.exec(line)).map(([, name, n]) => [name, Number(n)]));
}

/** An OTLP/HTTP receiver that keeps what it is sent. */
export async function startCollector() {
  const received = [];
  const server = createServer(async (request, response) => {
    if (request.url === "/v1/traces") received.push(...(await json(request)).resourceSpans);
    response.writeHead(200, { "content-type": "application/json" }).end("{}");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    received,
    spans: () => received.flatMap(({ scopeSpans }) => scopeSpans).flatMap(({ spans }) => spans),
    [Symbol.asyncDispose]: () => server[Symbol.asyncDispose](),
  };
}
