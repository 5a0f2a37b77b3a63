import { hash } from "node:crypto";
import { AdmissionFilter } from "@hotboard/cache";
import { type Bytes, ByteWriter, type Viewer } from "@hotboard/core";
import { LRUCache } from "lru-cache";
import type { Operation } from "../engine.ts";
import { type Assembly, isSameAssembly, writeAssembly } from "./assembly.ts";
import type { Slot } from "./fragment.ts";
import type { Root } from "./roots.ts";
import { EVERYONE, ONE_REQUEST } from "./step.ts";

const MAX_BYTES = 80 * 2 ** 20;
const LARGEST_TREE_BYTES = 4 * 2 ** 20;
const TEXT_BYTES = 6 * 2 ** 20;
const FRAGMENT_BYTES = 300;
const LONGEST_VALUE_IN_KEY = 100;

/** The fragments of one root field with one set of arguments. */
export interface Tree extends Slot {
  key: string;
  /** What it is counted as in the cache; 0 if it is not there. */
  size: number;
  /** What was last written from it. */
  last: Assembly | undefined;
}

/** The trees that this process keeps, in bounded memory. */
export class Trees {
  readonly #trees = new LRUCache<string, Tree>({
    maxSize: MAX_BYTES,
    sizeCalculation: ({ size }) => size,
    dispose: (tree) => void (tree.size = 0),
  });
  readonly #admission = new AdmissionFilter(this.#trees);
  /** For a tree that came to the same bytes twice running: those bytes, joined. */
  readonly #texts = new LRUCache<Assembly, Bytes>({
    maxSize: TEXT_BYTES,
    sizeCalculation: (text) => 1000 + text.length,
  });

  /** What is not to be kept gets a tree of its own. */
  find(operation: Operation, roots: Root[], index: number, viewer: Viewer | null): Tree {
    const { audience } = roots[index]!.step!;
    if (audience === ONE_REQUEST) return newTree("");
    operation.rootKeys ??= keysOf(roots, operation.variables);
    let key = operation.rootKeys[index]!;
    if (audience !== EVERYONE && viewer) key += `${viewer.id} ${viewer.role} ${viewer.banned}`;
    let tree = this.#trees.get(key);
    if (!tree) {
      tree = newTree(key);
      if (this.#admission.admits(key)) this.#keep(tree, sizeOfTree(tree));
    }
    return tree;
  }

  /** Call after a fetch has added to a tree. */
  remeasure(tree: Tree): void {
    const size = tree.size && sizeOfTree(tree);
    if (size <= tree.size && size >= tree.size / 2) return;
    this.#trees.delete(tree.key);
    // With room to grow a little, so that a changed count does not move it.
    if (size <= LARGEST_TREE_BYTES) this.#keep(tree, size + 64);
  }

  #keep(tree: Tree, size: number): void {
    tree.size = size;
    this.#trees.set(tree.key, tree);
  }

  write(out: ByteWriter, tree: Tree, assembly: Assembly): void {
    const { last } = tree;
    if (!last || !isSameAssembly(last, assembly)) {
      if (last) this.#texts.delete(last);
      // It may hold a member's own fragments too, which must not take memory that nothing counts.
      tree.last = assembly.size <= tree.size ? assembly : undefined;
      return writeAssembly(out, assembly);
    }
    const text = this.#texts.get(last);
    if (text !== undefined) return out.write(text);
    const whole = new ByteWriter();
    writeAssembly(whole, assembly);
    const chunks = whole.end();
    // Copying it out and back leaves one run of bytes in place of a chain of pieces.
    if (whole.length < LARGEST_TREE_BYTES / 8)
      this.#texts.set(last, Buffer.from(chunks.join(""), "latin1").toString("latin1"));
    for (const chunk of chunks) out.write(chunk);
  }
}

/** Each variable is written once, however many root fields use it. */
function keysOf(roots: Root[], variables: Operation["variables"]): string[] {
  const texts = new Map<string, string>();
  for (const [name, value] of Object.entries(variables)) {
    const json = JSON.stringify(value);
    texts.set(name, json.length > LONGEST_VALUE_IN_KEY ? hash("sha256", json, "base64url") : json);
  }
  return roots.map((root) => `${root.signature} ${root.variables.map((name) => texts.get(name))} `);
}

const newTree = (key: string): Tree => ({ key, size: 0, fragment: undefined, loading: undefined, last: undefined });

const sizeOfTree = (tree: Tree): number => FRAGMENT_BYTES + 2 * tree.key.length + sizeOfSlot(tree);

function sizeOfSlot(slot: Slot | undefined): number {
  const fragment = slot?.fragment;
  return fragment ? fragment.below.reduce((sum, each) => sum + sizeOfSlot(each), FRAGMENT_BYTES + fragment.size) : 0;
}
