import { randomInt } from "node:crypto";
import { InvalidArgumentError, program } from "commander";
import { openChaos } from "./chaos.ts";

const LONGEST_FAULT_MS = 13_000;

function whole(text) {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(text);
}

const { seed, faults, only } = program
  .name("npm run chaos --")
  .description("Breaks a site of its own under load, then compares the API with what was acknowledged.")
  .option("--faults <count>", "how many to inject", whole, 40)
  .option("--seed <number>", "repeats an earlier run's faults", whole, randomInt(2 ** 30))
  .option("--only <pattern>", "only the faults whose name matches", (text) => new RegExp(text, "i"), /./)
  .parse()
  .opts();

// The private servers would outlive this process, so Ctrl-C must take the ordinary way out.
const interrupted = new Promise((_, reject) => {
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => reject(new Error("Interrupted.")));
});
interrupted.catch(() => {});

console.log(`Seed ${seed}`);
const startedAt = performance.now();
const chaos = await openChaos({ seed, report: console.log });
const problems = [];
try {
  const kinds = chaos.faults.filter(({ name }) => only.test(name));
  if (kinds.length === 0)
    throw new Error(`No fault matches. They are: ${chaos.faults.map(({ name }) => name).join("; ")}.`);
  // Redis keeps its data through the first act, so that verdict excuses no lost view.
  const harmless = kinds.filter(({ losesViews }) => !losesViews);
  const opening = harmless.length > 0 ? Math.floor(faults * 0.4) : 0;
  for (const [actKinds, count] of [
    [harmless, opening],
    [kinds, faults - opening],
  ]) {
    const act = chaos.storm(actKinds, count, LONGEST_FAULT_MS).then(() => chaos.verdict());
    const { differences, seconds, viewsLost } = await Promise.race([act, interrupted]);
    console.log(`Verdict in ${seconds.toFixed(1)} s: ${differences.length} differences; ${viewsLost} views lost.`);
    problems.push(...differences);
  }
} finally {
  await chaos[Symbol.asyncDispose]();
}

const { articles, tally } = chaos.workload;
const views = articles.reduce((sum, article) => sum + article.views.length, 0);
const counts = Map.groupBy(chaos.history, ({ fault }) => fault.name);
console.table(Object.fromEntries([...counts].toSorted().map(([name, { length }]) => [name, { times: length }])));
console.log(`${chaos.history.length} faults in ${Math.round((performance.now() - startedAt) / 1000)} s.`);
console.log(`${tally.acknowledged} writes (${tally.retried} after a retry) and ${views} views were acknowledged.`);
console.log(`${tally.readsChecked} reads were checked against the writes that were acknowledged before them.`);
problems.push(...chaos.findings);
for (const problem of problems.slice(0, 50)) console.log(`  ${problem}`);
console.log(problems.length === 0 ? "Every promise held." : `${problems.length} problems, with --seed ${seed}.`);
process.exitCode = problems.length === 0 ? 0 : 1;
