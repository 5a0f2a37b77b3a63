import { serverAudits } from "graphql-http";
import { expect, it } from "vitest";
import { useSite } from "../support/site.ts";

const site = useSite({ workers: false });

it.for(serverAudits({ url: () => `${site.url}/graphql` }))("GraphQL over HTTP: $name", async ({ fn }) => {
  const { status, reason } = await fn();
  expect({ status, reason }).toEqual({ status: "ok" });
});
