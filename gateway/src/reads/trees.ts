import { AdmissionFilter } from "@hotboard/cache";
import { type Bytes, ByteWriter, type Viewer } from "@hotboard/core";
import { LRUCache } from "lru-cache";
import type { Operation } from "../engine.ts";
import { type Assembly, isSameAssembly, writeAssembly } from "./assembly.ts";
import { pick } from "./fetch-fragment.ts";
import type { Slot } from "./fragment.ts";
import type { Root } from "./roots.ts";
import { EVERYONE, ONE_REQUEST } from "./step.ts";

const MAX_BYTES = 96 * 2 ** 20;
const LARGEST_TREE_BYTES = 4 * 2 ** 20;
const TEXT_BYTES = 6 * 2 ** 20;
const FRAGMENT_BYTES = 300;

/** The fragments of one root field with one set of arguments. */
export interface Tree extends Slot {
  key: string;
  /** What was last written from it. */
  last: Assembly | undefined;
}

/** The trees that this process keeps, in bounded memory. */
export class Trees {
  readonly #trees = new LRUCache<string, Tree>({ maxSize: MAX_BYTES, maxEntrySize: LARGEST_TREE_BYTES });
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
    operation.rootKeys ??= roots.map(({ signature, variables }) =>
      variables.length > 0 ? signature + JSON.stringify(pick(operation.variables, variables)) : signature,
    );
    let key = operation.rootKeys[index]!;
    if (audience !== EVERYONE && viewer) key += `${viewer.id} ${viewer.role} ${viewer.banned}`;
    let tree = this.#trees.get(key);
    if (!tree) {
      tree = newTree(key);
      if (this.#admission.admits(key)) this.#trees.set(key, tree, { size: sizeOfTree(tree) });
    }
    return tree;
  }

  /** Call after fetches have added to a tree. */
  remeasure(tree: Tree): void {
    const known = this.#trees.peek(tree.key) === tree && this.#trees.info(tree.key)!.size;
    if (!known) return;
    const size = sizeOfTree(tree);
    if (size <= known && size > known / 2) return;
    this.#trees.delete(tree.key);
    // With room to grow a little, so that a changed count does not move it.
    this.#trees.set(tree.key, tree, { size: size + 64 });
  }

  write(out: ByteWriter, tree: Tree, assembly: Assembly): void {
    const { last } = tree;
    if (!last || !isSameAssembly(last, assembly)) {
      if (last) this.#texts.delete(last);
      tree.last = assembly;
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

const newTree = (key: string): Tree => ({ key, fragment: undefined, loading: undefined, last: undefined });

const sizeOfTree = (tree: Tree): number => FRAGMENT_BYTES + 2 * tree.key.length + sizeOfSlot(tree);

function sizeOfSlot(slot: Slot | undefined): number {
  const fragment = slot?.fragment;
  return fragment ? fragment.below.reduce((sum, each) => sum + sizeOfSlot(each), FRAGMENT_BYTES + fragment.size) : 0;
}
