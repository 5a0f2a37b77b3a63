import { readFile } from "node:fs/promises";
import { join } from "node:path";
import {
  buildClientSchema,
  buildSchema,
  findBreakingChanges,
  findDangerousChanges,
  getIntrospectionQuery,
  lexicographicSortSchema,
  printSchema,
} from "graphql";
import { beforeAll, expect, it } from "vitest";
import { runHotboard } from "../support/process.ts";
import { useSite } from "../support/site.ts";
import { fields, schema } from "./served-schema.ts";

const site = useSite({ workers: false });
const documented = await readFile(new URL("../../docs/schema.graphql", import.meta.url), "utf8");
const sorted = (one) => printSchema(lexicographicSortSchema(one));

let served;
beforeAll(async () => void (served = buildClientSchema(await site.guest().run(getIntrospectionQuery()))));

it("serves docs/schema.graphql (to update it: npm run -s hotboard -- schema > docs/schema.graphql)", async () => {
  expect((await runHotboard(["schema"], {})).stdout).toBe(documented);
  expect(sorted(served)).toBe(sorted(buildSchema(documented)));
  expect(sorted(served)).toBe(sorted(schema));
});

it("gives every connection Relay's edges", () => {
  const connections = Object.values(served.getTypeMap()).filter(({ name }) => name.endsWith("Connection"));
  expect(connections.length).toBeGreaterThan(0);
  for (const connection of connections) {
    const { nodes, edges } = connection.getFields();
    const edge = fields.filter(({ parent }) => `[${parent}!]!` === String(edges?.type));
    expect([connection.name, edge.map(({ name, type }) => `${name}: ${type}`)]).toEqual([
      connection.name,
      ["cursor: String!", `node: ${nodes.type.ofType.ofType}`],
    ]);
  }
});

const testData = process.env.HOTBOARD_TEST_DATA;

it.runIf(testData)("holds every type, field, argument and default of the API that was specified", async () => {
  const specified = buildSchema(await readFile(join(testData, "..", "api.graphql"), "utf8"));
  const changedDefaults = findDangerousChanges(specified, served).filter(({ type }) => type.includes("DEFAULT_VALUE"));
  expect([...findBreakingChanges(specified, served), ...changedDefaults]).toEqual([]);
});
