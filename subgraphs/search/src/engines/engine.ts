import type { Reader, Transaction } from "@hotboard/prisma";
import type { Term } from "../text/terms.ts";

export const CORPORA = ["article", "comment"] as const;
export type Corpus = (typeof CORPORA)[number];

/** A post as an engine sees it. An engine is never given any text. */
export interface Document {
  id: string;
  /** Differs whenever the document would. */
  fingerprint: number;
  /** The terms of its title and body, as often as each counts. */
  text: Term[];
  title: Term[];
  filters: Term[];
}

export interface Condition {
  /** Each entry must hold. It holds when the document has every term of one of its lists. */
  all: Term[][][];
  none: Term[];
}

export type Weights = Map<Term, number>;

/** Where terms are looked for. */
export interface Target {
  corpus: Corpus;
  field: "text" | "title";
}

export interface Selection extends Target, Condition {
  /** A document must have one filter term of each list. */
  filters: Term[][];
}

export interface Ranking {
  weights: Weights;
  skip: string[];
  limit: number;
  /** The engine may rank only the newest matches, as long as it takes at least this many. */
  atLeast: number;
}

/** Ids from `from`, up to but without `before`. */
export interface IdRange {
  from: string;
  before: string;
}

/** BM25's customary constants, which are also OpenSearch's. A title's length does not count. */
export const BM25 = { k1: 1.2, b: 0.75 };

/** An index of terms. Each read is told which database to use, should it need one. */
export interface Engine {
  /** The ids of matches below `before`, in descending order. */
  newest(db: Reader, selection: Selection, before: string, limit: number): Promise<string[]>;
  /** The ids of matches by BM25, and the newest first among equals. */
  best(db: Reader, selection: Selection, ranking: Ranking): Promise<string[]>;
  /** About how many documents have each term. Terms that none has are left out. */
  count(db: Reader, target: Target, terms: Term[]): Promise<Map<Term, number>>;
  fingerprints(db: Reader, corpus: Corpus, range: IdRange): Promise<{ id: string; fingerprint: number }[]>;
  /**
   * Drops `ids` and adds `documents`, which are among them. Of two calls that overlap, the one that returns later
   * wins. The change is searchable once `tx` has committed, if not before.
   */
  replace(tx: Transaction, corpus: Corpus, ids: string[], documents: AsyncIterable<Document>): Promise<void>;
  /** Changes when the index is another one, such as a new and empty one. */
  identity(): Promise<string>;
  /** Does one step of upkeep, and says whether there was any to do. */
  tidy?(): Promise<boolean>;
  /** Describes any fault in the engine's own files. */
  damage?(): Promise<string[]>;
  close?(): Promise<void>;
}
