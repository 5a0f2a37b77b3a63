import { composeServices } from "@apollo/composition";
import type { Subgraph } from "@hotboard/subgraph-kit";
import type { GraphQLSchema } from "graphql";

export interface Supergraph {
  sdl: string;
  apiSchema: GraphQLSchema;
}

export function compose(subgraphs: Pick<Subgraph, "name" | "typeDefs">[]): Supergraph {
  const result = composeServices(subgraphs.map(({ name, typeDefs }) => ({ name, typeDefs, url: `memory:${name}` })));
  if (result.errors) throw new AggregateError(result.errors, result.errors.map(({ message }) => message).join("\n"));
  return { sdl: result.supergraphSdl, apiSchema: result.schema.toAPISchema().toGraphQLJSSchema() };
}
