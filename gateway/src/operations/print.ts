import { getNamedType, isAbstractType, Kind, type OperationDefinitionNode, print, type ValueNode } from "graphql";
import type { Field } from "./selection.ts";

/** Writes fields out as an operation again, which declares just the variables that they use. */
export class OperationPrinter {
  readonly variables = new Set<string>();
  readonly #definition: OperationDefinitionNode;

  constructor(definition: OperationDefinitionNode) {
    this.#definition = definition;
  }

  /** A field without its selection. */
  call({ key, definition: { name }, arguments: args }: Field): string {
    for (const { value } of args) this.#findVariables(value);
    return (key === name ? name : `${key}:${name}`) + (args.length > 0 ? `(${args.map(print).join(",")})` : "");
  }

  /** A field and all that is below it. */
  field(field: Field): string {
    if (!field.children) return this.call(field);
    const isAbstract = isAbstractType(getNamedType(field.definition.type));
    const selections = field.children.map((child) =>
      isAbstract ? `...on ${child.parent.name}{${this.field(child)}}` : this.field(child),
    );
    // Every field may have been skipped, but a selection set cannot be empty.
    return `${this.call(field)}{${selections.join(" ") || "__typename@skip(if:true)"}}`;
  }

  /** Call it last. */
  operation(kind: string, selection: string, ...ownVariables: string[]): string {
    const used = this.#definition.variableDefinitions?.filter(({ variable }) =>
      this.variables.has(variable.name.value),
    );
    const declared = [...ownVariables, ...(used?.map(print) ?? [])];
    return `${kind}${declared.length > 0 ? `(${declared.join(",")})` : ""}{${selection}}`;
  }

  #findVariables(value: ValueNode): void {
    if (value.kind === Kind.VARIABLE) this.variables.add(value.name.value);
    else if (value.kind === Kind.LIST) for (const item of value.values) this.#findVariables(item);
    else if (value.kind === Kind.OBJECT) for (const field of value.fields) this.#findVariables(field.value);
  }
}
