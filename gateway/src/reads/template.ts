import { randomBytes } from "node:crypto";
import type { Subgraph, SubgraphFetch } from "@hotboard/subgraph-kit";
import type { Data } from "../federation/part.ts";
import type { Layout, Split, ViewerField } from "./split.ts";

/** Stands in each hole. No response ever shows it, so no user's text can hold it. */
const MARK = randomBytes(12).toString("base64url");
const MARK_BYTES = Buffer.from(JSON.stringify(MARK));
const TRUE = Buffer.from("true");
const FALSE = Buffer.from("false");
const BYTES_PER_HOLE = 160;

export interface ViewerFetch extends SubgraphFetch {
  owner: Subgraph;
  variables: { representations: { __typename: string; id: string }[] };
}

/** A root field that runs apart, or a viewer field of the entity at a place in one of the template's fetches. */
type Hole = string | { field: ViewerField; fetch: number; entity: number };

/** A response's shared bytes, with a hole wherever a private value goes. */
export class Template {
  readonly fetches: ViewerFetch[];
  readonly #text: Buffer;
  readonly #holes: Hole[] = [];
  readonly #offsets: number[] = [];

  constructor({ layout, viewerQueries }: Split, shared: Data) {
    this.fetches = [...viewerQueries].map(([owner, query]) => ({ owner, query, variables: { representations: [] } }));
    this.#text = Buffer.from(JSON.stringify({ data: this.#cut(layout, shared) }));
    for (let at = -1; this.#offsets.length < this.#holes.length;) {
      this.#offsets.push((at = this.#text.indexOf(MARK_BYTES, at + 1)));
    }
  }

  get bytes(): number {
    return this.#text.length + BYTES_PER_HOLE * this.#holes.length;
  }

  /** `entities` answers `fetches`, in order. Undefined if a value is missing. */
  fill(entities: (Data | null)[][], apart: Data): Buffer | undefined {
    const values: Buffer[] = [];
    let length = this.#text.length;
    for (const hole of this.#holes) {
      const isApart = typeof hole === "string";
      const value = isApart ? apart[hole] : entities[hole.fetch]?.[hole.entity]?.[hole.field.alias];
      if (value === undefined || (value === null && !isApart && !hole.field.nullable)) return undefined;
      const json = value === true ? TRUE : value === false ? FALSE : Buffer.from(JSON.stringify(value));
      values.push(json);
      length += json.length - MARK_BYTES.length;
    }

    // Shifting stretches within one buffer needs no view per stretch, as copying between two would.
    const body = Buffer.allocUnsafe(length + this.#text.length);
    body.set(this.#text, length);
    let from = length;
    let to = 0;
    for (let i = 0; i < values.length; i++) {
      const hole = length + this.#offsets[i]!;
      body.copyWithin(to, from, hole);
      to += hole - from;
      body.set(values[i]!, to);
      to += values[i]!.length;
      from = hole + MARK_BYTES.length;
    }
    body.copyWithin(to, from);
    return body.subarray(0, length);
  }

  /** Meets the holes in the order in which JSON.stringify will write them. */
  #cut(layouts: Layout[], source: unknown): unknown {
    if (source === null) return null;
    if (Array.isArray(source)) return source.map((item) => this.#cut(layouts, item));
    const shared = source as Data;
    const object: Data = {};
    for (const layout of layouts) {
      const { key } = layout;
      if (layout.from === "shared") {
        object[key] = shared[key];
      } else if (layout.from === "children") {
        object[key] = this.#cut(layout.children, shared[key]);
      } else {
        object[key] = MARK;
        this.#holes.push(layout.from === "apart" ? key : this.#holeFor(layout.field, shared[layout.idKey] as string));
      }
    }
    return object;
  }

  #holeFor(field: ViewerField, id: string): Hole {
    const fetch = this.fetches.findIndex(({ owner }) => owner === field.owner);
    const { representations } = this.fetches[fetch]!.variables;
    const last = representations.at(-1);
    if (last?.id !== id || last.__typename !== field.type) representations.push({ __typename: field.type, id });
    return { field, fetch, entity: representations.length - 1 };
  }
}
