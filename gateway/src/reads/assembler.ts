import type { ChangeFeed } from "@hotboard/cache";
import { type Assembly, assemblyOf, isSameList } from "./assembly.ts";
import { Failure, fetchFragment } from "./fetch-fragment.ts";
import type { Fragment, Slot } from "./fragment.ts";
import type { Run } from "./run.ts";
import { type Audience, EVERYONE, ONE_VIEWER, type Step } from "./step.ts";
import type { Tree, Trees } from "./trees.ts";

export type Outcome = Assembly | Failure;

/** A fetch that others may wait for, and the change feed's version when it began. */
type Loading = Promise<{ outcome: Fragment | Failure; version: number } | undefined>;

/** One run's way through one root field. */
interface Walk {
  run: Run;
  tree: Tree | undefined;
  /** The narrowest audience whose fragments the tree may hold for this caller. */
  kept: Audience;
}

const emptySlot = (): Slot => ({ fragment: undefined, loading: undefined });

/**
 * Gathers a fragment for each step of a root field: from its slot while the change feed allows, else from its subgraph.
 * Nothing here makes a promise unless it has to wait. Nothing rejects either: a refusal is left in the run.
 */
export class Assembler {
  /** Running totals of fragments, for metrics. */
  readonly counts = { hits: 0, coalesced: 0, fills: 0 };
  readonly #changes: ChangeFeed;
  readonly #trees: Trees;

  constructor(changes: ChangeFeed, trees: Trees) {
    this.#changes = changes;
    this.#trees = trees;
  }

  /** A tree holds fragments for everyone, and for one viewer: the viewer whose root it is, or else any guest. */
  root(step: Step, tree: Tree, run: Run): Outcome | Promise<Outcome> {
    const kept = step.audience === ONE_VIEWER || !run.caller.viewer ? ONE_VIEWER : EVERYONE;
    return this.#step(step, tree, [], { run, tree, kept });
  }

  /** The steps below a fragment that is in no tree, as a mutation's is. */
  below(step: Step, fragment: Fragment, run: Run): Outcome | Promise<Outcome> {
    return this.#below(step, fragment, { run, tree: undefined, kept: EVERYONE });
  }

  #step(step: Step, slot: Slot, ids: string[], walk: Walk): Outcome | Promise<Outcome> {
    const { run } = walk;
    if (slot.fragment && this.#suits(slot.fragment, run)) {
      this.counts.hits++;
      return this.#below(step, slot.fragment, walk);
    }
    return this.#load(step, slot, ids, walk).then(
      (outcome) => {
        if (!(outcome instanceof Failure)) return this.#below(step, outcome, walk);
        run.noteFailure(step.subgraph, outcome.result);
        return outcome;
      },
      (refusal) => {
        run.refusal ??= refusal;
        return new Failure(step, {});
      },
    );
  }

  /** The one rule of freshness: it was begun after all that the caller must see, or none of its tags has changed since. */
  #suits(fragment: Fragment, run: Run): boolean {
    return fragment.readAt >= run.notBefore && (fragment.version >= run.version || this.#changes.isCurrent(fragment));
  }

  #below({ steps }: Step, fragment: Fragment, walk: Walk): Outcome | Promise<Outcome> {
    let waits = false;
    const below = steps.map((step, i) => {
      const ids = fragment.ids[i]!;
      if (ids.length === 0) return undefined;
      const slot = step.audience <= walk.kept ? (fragment.below[i] ??= emptySlot()) : emptySlot();
      const outcome = this.#step(step, slot, ids, walk);
      waits ||= outcome instanceof Promise;
      return outcome;
    });
    if (!waits) return assemblyOf(fragment, below as Assembly["below"]);
    return Promise.all(below).then(
      (outcomes) =>
        outcomes.find((each) => each instanceof Failure) ?? assemblyOf(fragment, outcomes as Assembly["below"]),
    );
  }

  async #load(step: Step, slot: Slot, ids: string[], walk: Walk): Promise<Fragment | Failure> {
    const { run } = walk;
    const joined = slot.loading && (await this.#join(slot, run));
    if (joined) return joined;
    // A fetch is offered to others only once it runs, so nobody waits for another address's turn.
    return run.inTurn(async () => {
      const meanwhile = slot.loading ? await this.#join(slot, run) : undefined;
      if (meanwhile) return meanwhile;
      return slot.fragment && this.#suits(slot.fragment, run) ? slot.fragment : this.#fill(step, slot, ids, walk);
    });
  }

  /** A fetch that is under way may have missed a change that this caller knows of. The one after it cannot have. */
  async #join(slot: Slot, run: Run): Promise<Fragment | Failure | undefined> {
    for (let tries = 0; tries < 2 && slot.loading; tries++) {
      this.counts.coalesced++;
      const loaded = await (slot.loading as Loading);
      if (!loaded) continue;
      const { outcome, version } = loaded;
      const isDown = outcome instanceof Failure && !outcome.result.data;
      if (outcome instanceof Failure ? isDown || version >= run.version : this.#suits(outcome, run)) return outcome;
    }
    return undefined;
  }

  async #fill(step: Step, slot: Slot, ids: string[], { run, tree }: Walk): Promise<Fragment | Failure> {
    const { version } = this.#changes;
    const loading = Promise.withResolvers<Awaited<Loading>>();
    let loaded: Awaited<Loading>;
    slot.loading = loading.promise;
    this.counts.fills++;
    try {
      const { outcome } = await fetchFragment(step, ids, run, version);
      if (!(outcome instanceof Failure)) replace(slot, outcome);
      if (tree) this.#trees.remeasure(tree);
      loaded = { outcome, version };
      return outcome;
    } finally {
      if (slot.loading === loading.promise) slot.loading = undefined;
      // Those who waited go on outside this run's turn, or it would pay for them.
      if (run.timed) setImmediate(loading.resolve, loaded);
      else loading.resolve(loaded);
    }
  }
}

/** What hung below the old fragment stays, wherever the entities are the same. A slow fetch may land after a later one. */
function replace(slot: Slot, fragment: Fragment): void {
  const old = slot.fragment;
  if (old) fragment.below = old.below.map((each, i) => (isSameList(old.ids[i]!, fragment.ids[i]!) ? each : undefined));
  if (!old || old.version <= fragment.version || old.readAt < fragment.readAt) slot.fragment = fragment;
}
