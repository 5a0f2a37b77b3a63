import type { Subgraph } from "@hotboard/subgraph-kit";
import {
  getNamedType,
  getNullableType,
  type GraphQLOutputType,
  isAbstractType,
  isListType,
  isNonNullType,
  type OperationDefinitionNode,
  OperationTypeNode,
} from "graphql";
import { OperationPrinter } from "../operations/print.ts";
import { type Field, hasDirective, isMeta } from "../operations/selection.ts";
import type { Ownership } from "./ownership.ts";
import { type Audience, EVERYONE, type Member, ONE_REQUEST, ONE_VIEWER, type Shape, type Step } from "./step.ts";

/** The field needs more of federation than entities that are keyed by `id`. */
class NotCovered extends Error {}

/** A step while it is being planned. */
interface Draft extends Pick<Step, "subgraph" | "audience" | "steps"> {
  printer: OperationPrinter;
  /** Tells steps below apart, so that equal ones are fetched once. */
  signatures: string[];
}

/** Divides root fields into fetches. A fetch takes all that its subgraph has for its audience, and leaves holes for the rest. */
export class Planner {
  readonly #ownership: Ownership;
  readonly #introspection: Subgraph;
  readonly #definition: OperationDefinitionNode;
  readonly #mutates: boolean;

  constructor(ownership: Ownership, introspection: Subgraph, definition: OperationDefinitionNode) {
    this.#ownership = ownership;
    this.#introspection = introspection;
    this.#definition = definition;
    this.#mutates = definition.operation === OperationTypeNode.MUTATION;
  }

  /** Undefined if only Apollo can run it. */
  root(field: Field): Step | undefined {
    try {
      const subgraph = isMeta(field.definition) ? this.#introspection : this.#ownership.ownersOf(field)[0];
      if (!subgraph) return undefined;
      return this.#step(subgraph, this.#mutates ? ONE_REQUEST : this.#audienceOf(field, subgraph), [field], undefined);
    } catch (error) {
      if (error instanceof NotCovered) return undefined;
      throw error;
    }
  }

  #step(subgraph: Subgraph, audience: Audience, fields: Field[], entityType: string | undefined): Step {
    const printer = new OperationPrinter(this.#definition);
    const draft: Draft = { subgraph, audience, printer, steps: [], signatures: [] };
    const taken = fields.map((field) => this.#take(draft, field));
    const selection = taken.map(({ text }) => text).join(" ");
    const query = entityType
      ? printer.operation("query", entitiesOf(entityType, selection), "$representations:[_Any!]!")
      : printer.operation(this.#mutates && !isMeta(fields[0]!.definition) ? "mutation" : "query", selection);
    const shapes = taken.map(({ shape }) => shape);
    return {
      subgraph,
      audience,
      query,
      variables: [...printer.variables],
      entityType,
      fields: shapes,
      steps: draft.steps,
    };
  }

  #take(draft: Draft, field: Field): { text: string; shape: Shape } {
    const { key, definition, children } = field;
    const shape: Shape = { key, nullable: nullability(definition.type), members: undefined, variants: undefined };
    const call = draft.printer.call(field);
    if (!children) return { text: call, shape };
    if (!isAbstractType(getNamedType(definition.type))) {
      const { text, members } = this.#object(draft, children);
      return { text: `${call}{${text}}`, shape: { ...shape, members } };
    }
    if (children.some((child) => child.key === "__typename" && !isTypename(child))) throw new NotCovered();
    const known = children.filter(({ parent }) => this.#ownership.defines(draft.subgraph, parent.name));
    const byType = [...Map.groupBy(known, ({ parent }) => parent.name)];
    const objects = byType.map(([type, fields]) => ({ type, ...this.#object(draft, fields) }));
    return {
      text: `${call}{__typename${objects.map(({ type, text }) => ` ...on ${type}{${text}}`).join("")}}`,
      shape: { ...shape, variants: new Map(objects.map(({ type, members }) => [type, members])) },
    };
  }

  #object(draft: Draft, fields: Field[]): { text: string; members: Member[] } {
    const holes = this.#holes(
      draft,
      fields.filter(
        (field) => !this.#has(draft.subgraph, field) || this.#audienceOf(field, draft.subgraph) > draft.audience,
      ),
    );
    const texts = new Set<string>();
    const members = fields.map((field, i): Member => {
      const member = { prefix: `${i > 0 ? "," : ""}"${field.key}":`, shape: undefined, step: undefined, field: 0 };
      if (holes.has(field)) return { ...member, ...holes.get(field) };
      if (isTypename(field)) {
        // Apollo may have to finish a mutation from this fetch's result, so that holds all that Apollo would ask for.
        if (this.#mutates) texts.add(draft.printer.call(field));
        return { ...member, prefix: `${member.prefix}"${field.parent.name}"` };
      }
      const { text, shape } = this.#take(draft, field);
      texts.add(text);
      return { ...member, shape };
    });
    if (holes.size > 0) {
      const keys = this.#mutates ? ["id", "__typename"] : ["id"];
      if (fields.some(({ key, definition }) => keys.includes(key) && key !== definition.name)) throw new NotCovered();
      for (const key of keys) texts.add(key);
    }
    return { text: [...texts].join(" ") || "__typename", members };
  }

  /** Makes one step below for each subgraph and audience among these fields of one entity. */
  #holes(draft: Draft, fields: Field[]): Map<Field, Pick<Member, "step" | "field">> {
    const holes = new Map<Field, Pick<Member, "step" | "field">>();
    const sources = fields.map((field) => {
      const owner = this.#ownership.entityOwnerOf(field, draft.subgraph);
      if (!owner) throw new NotCovered();
      return { field, owner, audience: this.#audienceOf(field, owner) };
    });
    for (const group of Map.groupBy(sources, ({ owner, audience }) => `${owner.name} ${audience}`).values()) {
      const { owner, audience, field: first } = group[0]!;
      const together = group.map(({ field }) => field);
      const printer = new OperationPrinter(this.#definition);
      const signature = `${first.parent.name} ${together.map((field) => printer.field(field))}`;
      let step = draft.signatures.indexOf(signature);
      if (step < 0) {
        step = draft.signatures.push(signature) - 1;
        draft.steps.push(this.#step(owner, audience, together, first.parent.name));
      }
      for (const [field, each] of together.entries()) holes.set(each, { step, field });
    }
    return holes;
  }

  #has(subgraph: Subgraph, field: Field): boolean {
    return isTypename(field) || subgraph === this.#introspection || this.#ownership.ownersOf(field).includes(subgraph);
  }

  /** The widest audience for which this subgraph can be asked for the field, with holes for whatever can be asked apart. */
  #audienceOf(field: Field, subgraph: Subgraph): Audience {
    const { definition, children = [] } = field;
    if (isMeta(definition) || subgraph === this.#introspection) return EVERYONE;
    const own = hasDirective(definition, "shared")
      ? EVERYONE
      : hasDirective(definition, "personal")
        ? ONE_VIEWER
        : ONE_REQUEST;
    const inseparable = children.filter((child) => !this.#ownership.entityOwnerOf(child, subgraph));
    return Math.max(own, ...inseparable.map((child) => this.#audienceOf(child, subgraph))) as Audience;
  }
}

export const isTypename = ({ definition }: Field): boolean => definition.name === "__typename";

const entitiesOf = (type: string, selection: string): string =>
  `_entities(representations:$representations){...on ${type}{${selection}}}`;

function nullability(type: GraphQLOutputType): boolean[] {
  const inner = getNullableType(type);
  return [!isNonNullType(type), ...(isListType(inner) ? nullability(inner.ofType) : [])];
}
