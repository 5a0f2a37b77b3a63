import { randomInt } from "node:crypto";
import { mkdirSync, readdirSync } from "node:fs";
import { arch, availableParallelism, totalmem } from "node:os";
import { resolve } from "node:path";
import { Argument, InvalidArgumentError, program } from "commander";
import { Random } from "./random.ts";
import { printTable } from "./report.ts";
import { type BenchSite, openSite } from "./site/open.ts";
import type { Suite } from "./suite.ts";
import { type Target, TARGET_RUNS } from "./targets.ts";

process.env.APOLLO_TELEMETRY_DISABLED = "true";

const SUITES = readdirSync(new URL("suites", import.meta.url)).flatMap((file) => /^(.*)\.ts$/.exec(file)?.[1] ?? []);

function whole(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(text);
}

program
  .name("npm run bench --")
  .addArgument(new Argument("[suite...]", "by default, all of them").choices(SUITES))
  .option("--targets", "only what the table of targets needs")
  .option("--articles <count>", "the size of the generated site", whole, 1_000_000)
  .option("--seconds <count>", "the length of each timed load", whole, 8)
  .option("--warm-up <seconds>", "the warm-up of page views, and the longest of any other", whole, 30)
  .option("--seed <number>", "repeats an earlier run's draws", whole, randomInt(2 ** 31))
  .option("--only <pattern>", "only the workloads whose name matches", (text) => new RegExp(text, "i"))
  .option("--systems <pattern>", "only the systems whose name matches", (text) => new RegExp(text, "i"))
  .option("--profile <folder>", "saves a CPU profile of Hotboard for each timed load")
  .parse();

const { targets: onlyTargets, articles, seconds, warmUp, seed, only, systems, profile } = program.opts();
if (profile) mkdirSync((process.env.HOTBOARD_BENCH_PROFILES = resolve(profile)), { recursive: true });
const machine = `${availableParallelism()} ${arch()} cores, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.version}`;
console.log(`Seed ${seed}; ${articles.toLocaleString("en")} articles; ${machine}`);

const targets: Target[] = [];
for (const name of program.args.length > 0 ? program.args : onlyTargets ? Object.keys(TARGET_RUNS) : SUITES) {
  console.log(`\n## ${name}`);
  await using stack = new AsyncDisposableStack();
  const sites = new Map<number, BenchSite>();
  async function site(size: number = articles): Promise<BenchSite> {
    if (!sites.has(size)) sites.set(size, stack.use(await openSite(size)));
    return sites.get(size)!;
  }
  const suite: Suite = (await import(`./suites/${name}.ts`)).default;
  const narrowed = onlyTargets ? TARGET_RUNS[name] : undefined;
  await suite({
    articles,
    seconds,
    warmUpSeconds: warmUp,
    wants: (workload) => [only, narrowed?.only].every((pattern) => pattern?.test(workload) ?? true),
    wantsSystem: (system) => [systems, narrowed?.systems].every((pattern) => pattern?.test(system) ?? true),
    note: (target) => void targets.push(target),
    fail(problem) {
      console.error(`  WRONG: ${problem}`);
      process.exitCode = 1;
    },
    random: new Random(seed),
    site,
  });
}
printTable("Targets", targets);
