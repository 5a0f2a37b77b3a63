import { hash } from "node:crypto";
import { expect, it } from "vitest";
import { startSite } from "../support/site.ts";
import { startCollector, startProcess, withId } from "./watching.ts";

const traceOf = (requestId) => hash("sha256", requestId).slice(0, 32);

it("follows a write from a gateway through a subgraph into its job, in logs and traces that hold nothing private", async () => {
  await using collector = await startCollector();
  await using site = await startSite({ workers: false });
  const env = { ...site.env, OTEL_EXPORTER_OTLP_ENDPOINT: collector.url, HOTBOARD_METRICS_PORT: "0" };
  await using back = await startProcess(["serve", "subgraphs", "workers"], env);
  await using gateway = await startProcess(["serve", "gateway"], { ...env, HOTBOARD_SUBGRAPH_URLS: back.url });
  const author = (await site.member()).at(gateway);
  const fans = await Promise.all(Array.from({ length: 12 }, () => site.member()));
  const guest = site.guest("198.18.7.7").at(gateway);

  const id = await withId(author, "post").post({ title: "Private title", body: "Private body" });
  await Promise.all(fans.map((fan, n) => withId(fan.at(gateway), `like-${n}`).like(id)));
  await withId(guest, "read").run(`query PrivateName { article(id: "${id}") { title } }`);
  await withId(guest, "guess").failure('mutation { signIn(name: "Private", password: "Private word") { token } }');
  await site.drained();
  const metrics = await Promise.all([gateway, back].map(async (part) => (await fetch(await part.metricsUrl())).text()));
  await gateway.stop();
  await back.stop();

  expect(gateway.lines().filter(({ msg }) => msg === "mutation")).toMatchObject([
    { requestId: "post", userId: author.id, fields: ["createArticle"] },
    { requestId: "guess", fields: ["signIn"], error: "UNAUTHENTICATED" },
  ]);
  const ranked = back.lines().flatMap(({ consumer, requestIds = [] }) => (consumer === "ranking" ? requestIds : []));
  expect(ranked.toSorted()).toEqual(["post", ...fans.map((_, n) => `like-${n}`)].toSorted());

  const post = collector.spans().filter(({ traceId }) => traceId === traceOf("post"));
  const root = post.find(({ parentSpanId }) => !parentSpanId);
  expect(root.name).toBe("mutation createArticle");
  const children = post.filter(({ parentSpanId }) => parentSpanId === root.spanId);
  expect(children.map(({ name }) => name).toSorted()).toEqual(["call article", "subgraph article"]);
  const linked = collector.spans().filter(({ links }) => links.some(({ spanId }) => spanId === root.spanId));
  expect(linked.map(({ name }) => name)).toContain("consume ranking");
  expect(collector.spans().find(({ traceId, kind }) => traceId === traceOf("read") && kind === 2).name).toBe(
    "query article",
  );

  expect(metrics[0]).toContain('hotboard_subgraph_seconds_count{subgraph="like",place="remote"} 12');
  expect(metrics[1]).toContain('hotboard_subgraph_seconds_count{subgraph="like",place="local"} 12');
  const everything = JSON.stringify([collector.received, metrics, gateway.output, back.output]);
  expect(["Private", author.token, "198.18.7.7"].filter((secret) => everything.includes(secret))).toEqual([]);
}, 90_000);

it("traces no request at a ratio of 0", async () => {
  await using collector = await startCollector();
  for (const [ratio, spans] of [
    ["0", 0],
    ["1", 1],
  ]) {
    const site = await startSite({ env: { OTEL_EXPORTER_OTLP_ENDPOINT: collector.url, HOTBOARD_TRACE_RATIO: ratio } });
    await site.guest().run("{ boards { slug } }");
    await site[Symbol.asyncDispose]();
    expect(collector.spans().filter(({ name }) => name === "query boards")).toHaveLength(spans);
  }
});
