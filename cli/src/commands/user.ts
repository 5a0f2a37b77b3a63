import { text } from "node:stream/consumers";
import type { AccountDomain } from "@hotboard/account";
import type { Role } from "@hotboard/core";
import { Argument, type Command, Option } from "commander";
import type { SiteOptions } from "../with-site.ts";

const ROLES = ["member", "moderator", "admin"];

interface PasswordOptions {
  passwordStdin?: boolean;
}

export function addUserCommands(program: Command): void {
  const user = program.command("user").description("add users, and set their passwords and roles");
  const passwordStdin = new Option("--password-stdin", "read the password from standard input instead of asking");

  user
    .command("add <name>")
    .description("add a user; a new site has none")
    .addOption(new Option("--role <role>", "what the user may do").choices(ROLES).default("member"))
    .addOption(passwordStdin)
    .action(async (name: string, options: PasswordOptions & { role: string }) => {
      const password = await readPassword(options);
      await withAccounts((accounts) => accounts.addUser({ name, password, role: toRole(options.role) }), {
        create: true,
      });
      console.log(`Added the ${options.role} ${name}.`);
    });

  user
    .command("password <name>")
    .description("set a user's password, and end their sessions")
    .addOption(passwordStdin)
    .action(async (name: string, options: PasswordOptions) => {
      const password = await readPassword(options);
      await withAccounts((accounts) => accounts.resetPassword(name, password));
      console.log(`Set the password of ${name}, and ended their sessions.`);
    });

  user
    .command("role <name>")
    .description("set a user's role")
    .addArgument(new Argument("<role>").choices(ROLES))
    .action(async (name: string, role: string) => {
      await withAccounts((accounts) => accounts.assignRole(name, toRole(role)));
      console.log(`The role of ${name} is now ${role}.`);
    });
}

const toRole = (choice: string): Role => choice.toUpperCase() as Role;

async function withAccounts(work: (accounts: AccountDomain) => Promise<unknown>, options?: SiteOptions): Promise<void> {
  const { withSite } = await import("../with-site.ts");
  await withSite(async ({ domains }) => void (await work(domains.account)), options);
}

/** Never from an argument, which other users of the machine and the shell's history would see. */
async function readPassword({ passwordStdin }: PasswordOptions): Promise<string> {
  if (passwordStdin) return (await text(process.stdin)).replace(/\r?\n$/, "");
  if (!process.stdin.isTTY) throw new Error("There is no terminal to ask for a password at. Use --password-stdin.");
  const { default: ask } = await import("@inquirer/password");
  const password = await ask({ message: "Password:" }, { output: process.stderr });
  const repeated = await ask({ message: "Again:" }, { output: process.stderr });
  if (repeated !== password) throw new Error("The two passwords differ.");
  return password;
}
