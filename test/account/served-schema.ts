import { readdirSync, existsSync } from "node:fs";
import { compose } from "@hotboard/gateway";
import { readTypeDefs } from "@hotboard/subgraph-kit";
import { buildSchema, getNamedType, isLeafType, isObjectType, isRequiredArgument } from "graphql";

const FOLDER = new URL("../../subgraphs/", import.meta.url);

// From the files, so that tests can be listed before a site starts. schema.test.ts shows that this is what is served.
const { sdl, apiSchema } = compose(
  readdirSync(FOLDER)
    .map((name) => ({ name, schemaFile: new URL(`${name}/schema.graphql`, FOLDER) }))
    .filter(({ schemaFile }) => existsSync(schemaFile))
    .map((graph) => ({ name: graph.name, typeDefs: readTypeDefs(graph) })),
);
const supergraph = buildSchema(sdl, { assumeValidSDL: true });

export const schema = apiSchema;

/** Every field of every object type, with a `path` such as "User.ban". */
export const fields = Object.values(schema.getTypeMap())
  .filter((type) => isObjectType(type) && !type.name.startsWith("__"))
  .flatMap((type) =>
    Object.values(type.getFields()).map((field) => {
      const { directives } = supergraph.getType(type.name).getFields()[field.name].astNode;
      const shared = directives.some(({ name }) => name.value === "shared");
      return { ...field, parent: type.name, path: `${type.name}.${field.name}`, shared };
    }),
  );

/** Selects a type's fields down to a depth, leaving out those that `keep` refuses and those that need arguments. */
export function selectionOf(type, depth, keep = () => true) {
  const named = getNamedType(type);
  if (isLeafType(named)) return "";
  const selected = fields
    .filter((field) => field.parent === named.name && keep(field) && !field.args.some(isRequiredArgument))
    .filter((field) => depth > 1 || isLeafType(getNamedType(field.type)))
    .map((field) => `${field.name} ${selectionOf(field.type, depth - 1, keep)}`);
  return `{ __typename ${selected.join(" ")} }`;
}
