import { randomInt } from "node:crypto";
import { readdirSync } from "node:fs";
import { arch, availableParallelism, totalmem } from "node:os";
import { Argument, InvalidArgumentError, program } from "commander";
import { Random } from "./random.ts";
import { type BenchSite, openSite } from "./site/open.ts";
import type { Suite } from "./suite.ts";

process.env.APOLLO_TELEMETRY_DISABLED = "true";

const SUITES = readdirSync(new URL("suites", import.meta.url)).flatMap((file) => /^(.*)\.ts$/.exec(file)?.[1] ?? []);

function whole(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(text);
}

program
  .name("npm run bench --")
  .addArgument(new Argument("[suite...]", "by default, all of them").choices(SUITES))
  .option("--articles <count>", "the size of the generated site", whole, 1_000_000)
  .option("--seconds <count>", "the length of each timed load", whole, 8)
  .option("--seed <number>", "repeats an earlier run's draws", whole, randomInt(2 ** 31))
  .option("--only <pattern>", "only the workloads whose name matches", (text) => new RegExp(text, "i"))
  .option("--systems <pattern>", "only the systems whose name matches", (text) => new RegExp(text, "i"))
  .parse();

const { articles, seconds, seed, only, systems } = program.opts();
const machine = `${availableParallelism()} ${arch()} cores, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.version}`;
console.log(`Seed ${seed}; ${articles.toLocaleString("en")} articles; ${machine}`);

for (const name of program.args.length > 0 ? program.args : SUITES) {
  console.log(`\n## ${name}`);
  await using stack = new AsyncDisposableStack();
  const sites = new Map<number, BenchSite>();
  async function site(size: number = articles): Promise<BenchSite> {
    if (!sites.has(size)) sites.set(size, stack.use(await openSite(size)));
    return sites.get(size)!;
  }
  const suite: Suite = (await import(`./suites/${name}.ts`)).default;
  await suite({ articles, seconds, only, systems, random: new Random(seed), site });
}
