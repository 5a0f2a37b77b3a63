import type { Subgraph } from "@hotboard/subgraph-kit";

/** For whom a fetch's result holds, from the widest to the narrowest. */
export const EVERYONE = 0;
export const ONE_VIEWER = 1;
export const ONE_REQUEST = 2;

export type Audience = typeof EVERYONE | typeof ONE_VIEWER | typeof ONE_REQUEST;

/** One fetch from one subgraph: a root field, or some fields of all the entities that the step above it named. */
export interface Step {
  subgraph: Subgraph;
  audience: Audience;
  query: string;
  variables: string[];
  /** Undefined for a root field. */
  entityType: string | undefined;
  /** The root field, or the fields of each entity. */
  fields: Shape[];
  steps: Step[];
}

/** How to write a value that this step's subgraph returns. */
export interface Shape {
  key: string;
  /** Whether null is allowed for the field itself, and then for the items of each list that it nests. */
  nullable: boolean[];
  /** For an object. */
  members: Member[] | undefined;
  /** For a union or an interface, by `__typename`. */
  variants: Map<string, Member[]> | undefined;
}

/** One key of an object. With neither `shape` nor `step`, `prefix` holds its value too. */
export interface Member {
  /** JSON from the previous value up to this one. */
  prefix: string;
  shape: Shape | undefined;
  /** A hole: the step below that gives this value, as an index into `steps`, and which of its fields it is. */
  step: number | undefined;
  field: number;
}
