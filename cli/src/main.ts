import { Command } from "commander";
import { addTransferCommands } from "./commands/transfer.ts";
import { addUserCommands } from "./commands/user.ts";
import { describeFailure } from "./failure.ts";

const program = new Command("hotboard").description("A high-traffic community board behind one GraphQL endpoint.");

program
  .command("start")
  .description("migrate, run every part, and print the URLs")
  .option("--demo", "use a data folder of its own, with generated posts and simulated readers")
  .action(async (options) => (await import("./commands/start.ts")).start(options));

program
  .command("serve")
  .description("run some parts: gateway, workers, subgraphs, or subgraphs by name")
  .argument("<part...>")
  .action(async (parts) => (await import("./commands/serve.ts")).serve(parts));

program
  .command("migrate")
  .description("bring the database up to date")
  .action(async () => (await import("./commands/migrate.ts")).migrateDatabase());

program
  .command("rebuild")
  .description("remake derived data: counters, page counts, rankings and the search index")
  .argument("[domain...]", "only these, such as ranking or search")
  .action(async (names) => (await import("./commands/derived.ts")).rebuild(names));

program
  .command("check")
  .description("compare derived data with the truth, and exit with 1 on a difference")
  .argument("[domain...]", "only these")
  .action(async (names) => (await import("./commands/derived.ts")).check(names));

program
  .command("status")
  .description("show the stores' health, the outbox's lag and the events that failed")
  .option("--retry", "queue the events that were set aside again")
  .action(async (options) => (await import("./commands/status.ts")).status(options));

program
  .command("schema")
  .description("print the API as SDL")
  .option("--supergraph <url>", "print the supergraph instead, for another gateway, with the subgraphs at this URL")
  .action(async (options) => (await import("./commands/schema.ts")).printSdl(options));

addUserCommands(program);
addTransferCommands(program);

try {
  await program.parseAsync();
} catch (error) {
  console.error(`hotboard: ${describeFailure(error)}`);
  if (process.env.HOTBOARD_LOG_LEVEL === "debug") console.error(error);
  process.exitCode = 1;
}
