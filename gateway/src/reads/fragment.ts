import type { Stamp } from "@hotboard/cache";
import { type Bytes, LongTexts, responseTooLarge, toBytes } from "@hotboard/core";
import type { Member, Shape, Step } from "./step.ts";

export type Data = Record<string, unknown>;

/** Where a value of a step below goes: that value's index times `STEPS`, plus the step's index. */
export type Hole = number;
export const STEPS = 1024;

/** One field's value as JSON. */
export type Template = Bytes | (Bytes | Hole)[];

/** The result of one fetch, ready to be sent. */
export interface Fragment extends Stamp {
  /** When the oldest aged value in it left its source; Infinity if it has none. */
  readAt: number;
  /** The root field's, or every field of the first entity, then every field of the next, and so on. */
  values: Template[];
  /** For each step below, the ids of the entities to fetch. */
  ids: string[][];
  /** Where the fragments of the steps below are kept, once they have been asked for. */
  below: (Slot | undefined)[];
  /** Roughly the memory that it holds. */
  size: number;
}

/** The place of one step's fragment in a tree. */
export interface Slot {
  fragment: Fragment | undefined;
  loading: Promise<unknown> | undefined;
}

/** Longer text is cut into pieces, so that none has to be copied whole. */
const LONGEST_PIECE = 16 * 1024;
const PIECE_BYTES = 40;
const ID_BYTES = 48;

/** A value is missing, or null where that is not allowed. */
export class Incomplete extends Error {}

/** Writes what a subgraph returned as templates, in one walk that also checks it and gathers the ids for the steps below. */
export class FragmentWriter {
  bytes = 0;
  readonly #step: Step;
  readonly #room: number;
  readonly #entities: Map<string, number>[];
  #pieceCount = 0;
  #pieces: (Bytes | Hole)[] = [];
  #text = "";
  #longTexts: LongTexts | undefined;

  /** It throws once it has written more than `room` bytes. */
  constructor(step: Step, room: number) {
    this.#step = step;
    this.#room = room;
    this.#entities = step.steps.map(() => new Map());
  }

  /** `rows` are the entities, or else the one object that holds the root field. */
  write(rows: (Data | null)[]): Pick<Fragment, "values" | "ids" | "size"> {
    const values: Template[] = [];
    for (const row of rows) {
      if (!row) throw new Incomplete();
      for (const shape of this.#step.fields) values.push(this.#template(shape, row[shape.key]));
    }
    const ids = this.#entities.map((entities) => [...entities.keys()]);
    const idCount = ids.reduce((count, { length }) => count + length, 0);
    return { values, ids, size: this.bytes + PIECE_BYTES * this.#pieceCount + ID_BYTES * idCount + 8 * values.length };
  }

  #template(shape: Shape, value: unknown): Template {
    // Counters and flags are most of the values, and their texts are ASCII.
    if (typeof value === "number" || typeof value === "boolean") return String(value);
    this.#value(shape, value, 0);
    this.#endPiece();
    const pieces = this.#pieces.splice(0);
    return pieces.length === 1 ? (pieces[0] as Bytes) : pieces;
  }

  #value(shape: Shape, value: unknown, level: number): void {
    // An alias such as `toString` finds a function where its value is missing.
    if (value === undefined || typeof value === "function" || (value === null && !shape.nullable[level])) {
      throw new Incomplete();
    }
    if (value === null) {
      this.#text += "null";
    } else if (level + 1 < shape.nullable.length) {
      this.#text += "[";
      for (const [i, item] of (value as unknown[]).entries()) {
        if (i > 0) this.#text += ",";
        this.#value(shape, item, level + 1);
      }
      this.#text += "]";
    } else if (shape.members || shape.variants) {
      this.#object(shape.members ?? shape.variants!.get((value as Data).__typename as string) ?? [], value as Data);
    } else if (typeof value === "string" && value.length >= LongTexts.FROM_LENGTH) {
      this.#endPiece();
      this.#addPiece((this.#longTexts ??= new LongTexts()).json(value));
    } else {
      this.#text += JSON.stringify(value);
      if (this.#text.length > LONGEST_PIECE) this.#endPiece();
    }
  }

  #object(members: Member[], object: Data): void {
    this.#text += "{";
    for (const { prefix, shape, step, field } of members) {
      // Between two holes there is only a key, whose text every entity can share.
      if (this.#text === "" && step !== undefined) this.#pieces.push(prefix);
      else this.#text += prefix;
      if (shape) this.#value(shape, object[shape.key], 0);
      else if (step !== undefined) this.#hole(step, field, object.id);
    }
    this.#text += "}";
  }

  #hole(step: number, field: number, id: unknown): void {
    if (typeof id !== "string") throw new Incomplete();
    const entities = this.#entities[step]!;
    let entity = entities.get(id);
    if (entity === undefined) entities.set(id, (entity = entities.size));
    this.#endPiece();
    this.#pieces.push((entity * this.#step.steps[step]!.fields.length + field) * STEPS + step);
  }

  #endPiece(): void {
    if (this.#text === "") return;
    this.#addPiece(toBytes(this.#text));
    this.#text = "";
  }

  #addPiece(piece: Bytes): void {
    if ((this.bytes += piece.length) > this.#room) throw responseTooLarge();
    this.#pieces.push(piece);
    this.#pieceCount++;
  }
}
