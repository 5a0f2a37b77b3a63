import { spawnSync } from "node:child_process";
import { createInterface } from "node:readline/promises";
import { findPrograms } from "./programs.ts";

/** Each manager's command, and the packages that it does not call by the program's name in lower case. */
const PACKAGE_MANAGERS: Record<string, { command: string; packages: Record<string, string> }> = {
  "apt-get": {
    command: "apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends",
    packages: {
      Redis: "redis-server",
      Chromium: "chromium fonts-noto-cjk",
      Firefox: "firefox-esr fonts-noto-cjk",
      Java: "default-jre-headless",
    },
  },
  dnf: {
    command: "dnf install -y",
    packages: { PostgreSQL: "postgresql-server", Redis: "valkey", Java: "java-21-openjdk-headless" },
  },
  pacman: { command: "pacman -S --needed --noconfirm", packages: { Redis: "valkey", Java: "jre21-openjdk-headless" } },
  brew: { command: "brew install", packages: { PostgreSQL: "postgresql@17", Java: "openjdk@21" } },
};

/** Installs with the system's package manager: after asking, at a terminal; otherwise only if no password is needed. */
export async function installPrograms(programs: string[]): Promise<void> {
  if (programs.length === 0) return;
  const missing = `${programs.join(" and ")} ${programs.length > 1 ? "are" : "is"} not installed`;
  const manager = await findPackageManager();
  if (!manager) throw new Error(`${missing}, and no known package manager is here to ask.`);

  const { command, packages } = PACKAGE_MANAGERS[manager]!;
  const script = `${command} ${programs.map((program) => packages[program] ?? program.toLowerCase()).join(" ")}`;
  const needsSudo = manager !== "brew" && process.getuid?.() !== 0;
  const shown = needsSudo ? `sudo sh -c '${script}'` : script;
  const byHand = new Error(`${missing}. Run: ${shown}`);

  if (needsSudo && (await findPrograms("sudo")).length === 0) throw byHand;
  if (process.stdin.isTTY) {
    if (!(await confirm(`${missing}. Run this now?\n  ${shown}\n[Y/n] `))) throw byHand;
  } else {
    if (needsSudo && spawnSync("sudo", ["-n", "true"]).status !== 0) throw byHand;
    console.error(`${missing}. Running: ${shown}`);
  }
  if (spawnSync("sh", ["-c", shown], { stdio: [process.stdin.isTTY ? 0 : "ignore", 2, 2] }).status !== 0) throw byHand;
}

async function findPackageManager(): Promise<string | undefined> {
  for (const name of Object.keys(PACKAGE_MANAGERS)) {
    if ((await findPrograms(name)).length > 0) return name;
  }
  return undefined;
}

async function confirm(question: string): Promise<boolean> {
  using terminal = createInterface({ input: process.stdin, output: process.stderr });
  return /^(y|yes|)$/i.test((await terminal.question(question)).trim());
}
