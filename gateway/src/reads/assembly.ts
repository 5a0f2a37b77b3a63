import type { ByteWriter } from "@hotboard/core";
import { type Fragment, STEPS } from "./fragment.ts";

/** The fragments that one request has accepted for a step and the steps below it. Slots may move on meanwhile. */
export interface Assembly {
  fragment: Fragment;
  /** Undefined for a step that has no entities to fetch. */
  below: (Assembly | undefined)[];
  /** The memory that all of them hold. */
  size: number;
}

export function assemblyOf(fragment: Fragment, below: Assembly["below"]): Assembly {
  let { size } = fragment;
  for (const each of below) size += each?.size ?? 0;
  return { fragment, below, size };
}

export function writeAssembly(out: Pick<ByteWriter, "write">, { fragment, below }: Assembly, value = 0): void {
  const template = fragment.values[value]!;
  if (typeof template === "string") return out.write(template);
  for (const piece of template) {
    if (typeof piece === "string") out.write(piece);
    else writeAssembly(out, below[piece % STEPS]!, Math.floor(piece / STEPS));
  }
}

/** Whether both come to the same bytes. Most members' own values on a page are like a guest's. */
export function isSameAssembly(a: Assembly | undefined, b: Assembly | undefined): boolean {
  if (!a || !b) return a === b;
  if (a.fragment !== b.fragment) return a.below.length === 0 && isSameList(a.fragment.values, b.fragment.values);
  return a.below.every((each, i) => isSameAssembly(each, b.below[i]));
}

export function isSameList(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, i) => item === b[i]);
}

export function* fragmentsOf(assembly: Assembly | undefined): Generator<Fragment> {
  if (!assembly) return;
  yield assembly.fragment;
  for (const each of assembly.below) yield* fragmentsOf(each);
}
