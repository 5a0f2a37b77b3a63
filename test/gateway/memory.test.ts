import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, it } from "vitest";
import { useSite } from "../support/site.ts";
import { times } from "./rig.ts";

const site = useSite({ workers: false });

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");

function megabytes() {
  for (const _ of [1, 2]) collect();
  const { heapUsed, external } = process.memoryUsage();
  return (heapUsed + external) / 2 ** 20;
}

/** What stays in memory after `count` requests, which follow a few that warm the code up. */
async function keptBy(count, send) {
  for (const i of [-1, -2]) await send(i);
  const before = megabytes();
  for (let i = 0; i < count; i++) await send(i);
  return megabytes() - before;
}

it("keeps its memory bounded under a flood of distinct queries", async () => {
  const padding = " ".repeat(200_000);
  const ask = (from) => (i) => site.guest().run(`{ a${from + i}: boards { id viewerCanPost } } ${padding}`);
  await keptBy(100, ask(10));
  // Keeping these would take 50 MB.
  expect(await keptBy(250, ask(1000))).toBeLessThan(15);
});

it("does not keep a private list that hangs below a cached field", async () => {
  const member = await site.member();
  for (let i = 0; i < 10; i++) await member.like(await member.post({ body: "가".repeat(100_000) }));
  // Keeping these would take 60 MB.
  expect(await keptBy(20, (i) => member.run(`{ me { k${i + 2}: likedArticles { nodes { body } } } }`))).toBeLessThan(
    15,
  );
});

it("keeps one copy of a long variable that many root fields use", async () => {
  const query = `query ($s: String!) { ${times(100, (i) => `a${i}: board(slug: $s) { id }`)} }`;
  // A key for each would take 50 MB.
  expect(await keptBy(40, (i) => site.guest().run(query, { s: `${i}`.padEnd(12_000, "x") }))).toBeLessThan(15);
});
