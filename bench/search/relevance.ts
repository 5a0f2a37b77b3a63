import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** Passages, and questions that name the passages which answer them. */
export interface RelevanceSet {
  passages: Map<string, string>;
  questions: { query: string; relevant: string[] }[];
}

const readLines = <Line>(file: string): Line[] =>
  readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

export function autoRag(dataDir: string): RelevanceSet {
  const passages = readLines<{ id: string; text: string }>(join(dataDir, "korean/autorag-corpus.jsonl"));
  return {
    passages: new Map(passages.map(({ id, text }) => [id, text])),
    questions: readLines(join(dataDir, "korean/autorag-queries.jsonl")),
  };
}

/** Every fourth petition's title, as a query for its own body. */
export function petitions(dataDir: string): RelevanceSet {
  const all = globSync(join(dataDir, "korean/petitions_*.jsonl"))
    .toSorted()
    .flatMap(readLines<{ title: string; content: string }>);
  return {
    passages: new Map(all.map(({ content }, i) => [String(i), content])),
    questions: all.flatMap(({ title }, i) => (i % 4 === 0 ? { query: title, relevant: [String(i)] } : [])),
  };
}

const gain = (ranks: number[]): number => ranks.reduce((sum, rank) => sum + 1 / Math.log2(rank + 2), 0);

export function ndcgAt10(found: string[], relevant: string[]): number {
  const ranks = found.slice(0, 10).flatMap((id, rank) => (relevant.includes(id) ? rank : []));
  return gain(ranks) / gain([...relevant.slice(0, 10).keys()]);
}
