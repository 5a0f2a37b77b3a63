import { Command } from "commander";
import { addTransferCommands } from "./commands/transfer.ts";
import { addUserCommands } from "./commands/user.ts";

const program = new Command("hotboard").description("A high-traffic community board behind one GraphQL endpoint.");

program
  .command("start")
  .description("migrate, run every part, and print the URLs")
  .option("--demo", "use a data folder of its own, with generated posts and simulated readers")
  .action(async (options) => (await import("./commands/start.ts")).start(options));

addUserCommands(program);
addTransferCommands(program);

try {
  await program.parseAsync();
} catch (error) {
  console.error(`hotboard: ${(error as Error).message}`);
  if (process.env.HOTBOARD_LOG_LEVEL === "debug") console.error(error);
  process.exitCode = 1;
}
