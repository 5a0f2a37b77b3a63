import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { buildSchema, parse, validate } from "graphql";
import { expect, it } from "vitest";
import { Connection } from "../../bench/load/connection.ts";
import { asBrowserSends, OTHER_DOCUMENTS } from "../../bench/load/operations.ts";

const LONG = "글".repeat(1_000_000);
const ERRORS = [{ message: "No." }];

it("tells answers from refusals and failures, however they arrive", async () => {
  await using server = createServer(async (request, response) => {
    const { status = 200, headers, body, chunked, drop } = (await json(request)).variables;
    if (drop) return request.socket.destroy();
    const text = JSON.stringify(body);
    response.writeHead(status, { ...headers, ...(!chunked && { "content-length": Buffer.byteLength(text) }) });
    response.write(text.slice(0, 4));
    setImmediate(() => response.end(text.slice(4)));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  using connection = new Connection(`http://127.0.0.1:${server.address().port}`, '"title":');

  const failed = expect.any(Error);
  for (const [variables, outcome] of [
    [{ body: { data: { title: LONG } } }, "answered"],
    [{ body: { data: { title: LONG } }, chunked: true }, "answered"],
    [{ body: { data: { name: "" } } }, failed],
    [{ body: { errors: ERRORS, data: { title: LONG } } }, failed],
    [{ body: { data: { title: LONG }, errors: ERRORS }, chunked: true }, failed],
    [{ body: { data: { title: null }, extensions: { valueCompletion: ERRORS } } }, failed],
    [{ status: 500, body: { data: { title: "" } } }, failed],
    [{ status: 503, headers: { "retry-after": "1", connection: "close" }, body: { errors: ERRORS } }, "refused"],
    [{ body: { data: { title: "" } } }, "answered"],
    [{ drop: true }, failed],
    [{ body: { data: { title: "" } } }, "answered"],
  ]) {
    expect(await connection.send({ query: "", variables })).toEqual(outcome);
  }
});

it("keeps the other client's operations valid", async () => {
  const schema = buildSchema(readFileSync(new URL("../../docs/schema.graphql", import.meta.url), "utf8"));
  const operations = Object.values(await asBrowserSends(OTHER_DOCUMENTS));
  expect(operations.map((operation) => validate(schema, parse(operation({}, {}).query)))).toEqual(Array(8).fill([]));
});
