import type { Subgraph } from "@hotboard/subgraph-kit";
import { type ConstDirectiveNode, type FieldDefinitionNode, Kind, print } from "graphql";
import type { Field } from "../operations/selection.ts";

const ID_KEY = '@key(fields: "id")';

/** Which subgraphs can resolve each field, read from their schemas. */
export class Ownership {
  /** By `Type.field`. */
  readonly #owners = new Map<string, Subgraph[]>();
  /** By `Type.field`: an owner that needs only the entity's id. */
  readonly #entityOwners = new Map<string, Subgraph>();
  readonly #types = new Map<Subgraph, Set<string>>();

  constructor(subgraphs: Subgraph[]) {
    for (const subgraph of subgraphs) {
      const types = new Set<string>();
      this.#types.set(subgraph, types);
      for (const type of subgraph.typeDefs.definitions) {
        if (type.kind !== Kind.OBJECT_TYPE_DEFINITION && type.kind !== Kind.OBJECT_TYPE_EXTENSION) continue;
        types.add(type.name.value);
        const isEntity = type.directives?.some((directive) => print(directive) === ID_KEY);
        for (const field of type.fields?.filter(needsNoOtherField) ?? []) {
          const path = `${type.name.value}.${field.name.value}`;
          this.#owners.set(path, [...(this.#owners.get(path) ?? []), subgraph]);
          if (isEntity && !this.#entityOwners.has(path)) this.#entityOwners.set(path, subgraph);
        }
      }
    }
  }

  ownersOf({ parent, definition }: Field): Subgraph[] {
    return this.#owners.get(`${parent.name}.${definition.name}`) ?? [];
  }

  /** Whom to ask for a field by its entity's id, which `from` must be able to give. */
  entityOwnerOf({ parent, definition }: Field, from: Subgraph): Subgraph | undefined {
    const hasId = this.#owners.get(`${parent.name}.id`)?.includes(from);
    return hasId ? this.#entityOwners.get(`${parent.name}.${definition.name}`) : undefined;
  }

  defines(subgraph: Subgraph, type: string): boolean {
    return this.#types.get(subgraph)?.has(type) ?? false;
  }
}

function needsNoOtherField({ directives = [] }: FieldDefinitionNode): boolean {
  const involvesOthers = ({ name }: ConstDirectiveNode): boolean => ["requires", "external"].includes(name.value);
  return !directives.some(involvesOthers);
}
