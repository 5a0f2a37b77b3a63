import { existsSync, readdirSync } from "node:fs";
import { compose } from "@hotboard/gateway";
import { readTypeDefs } from "@hotboard/subgraph-kit";
import { printSchema } from "graphql";

/** Reads the subgraphs' schema files, so that it needs no database. */
export function printSdl({ supergraph: origin }: { supergraph?: string }): void {
  if (origin !== undefined && !/^https?:/.test(URL.parse(origin)?.protocol ?? "")) {
    throw new Error("--supergraph takes the URL of `hotboard serve subgraphs`, such as http://127.0.0.1:4001.");
  }
  const folder = new URL("../../../subgraphs/", import.meta.url);
  const subgraphs = readdirSync(folder)
    .map((name) => ({ name, schemaFile: new URL(`${name}/schema.graphql`, folder) }))
    .filter(({ schemaFile }) => existsSync(schemaFile))
    .map((graph) => ({ name: graph.name, typeDefs: readTypeDefs(graph) }));
  const { sdl, apiSchema } = compose(subgraphs);
  console.log(origin ? sdl.replaceAll('url: "memory:', `url: "${new URL(origin).origin}/`) : printSchema(apiSchema));
}
