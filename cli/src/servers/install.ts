import { spawnSync } from "node:child_process";
import { createInterface } from "node:readline/promises";
import { findPrograms } from "./programs.ts";

const PACKAGE_MANAGERS = {
  "apt-get": {
    command: "apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends",
    packages: { PostgreSQL: "postgresql", Redis: "redis-server", Chromium: "chromium fonts-noto-cjk", wrk: "wrk" },
  },
  dnf: {
    command: "dnf install -y",
    packages: { PostgreSQL: "postgresql-server", Redis: "valkey", Chromium: "chromium", wrk: "wrk" },
  },
  pacman: {
    command: "pacman -S --needed --noconfirm",
    packages: { PostgreSQL: "postgresql", Redis: "valkey", Chromium: "chromium", wrk: "wrk" },
  },
  brew: {
    command: "brew install",
    packages: { PostgreSQL: "postgresql@17", Redis: "redis", Chromium: "chromium", wrk: "wrk" },
  },
} as const;

export type SystemProgram = keyof (typeof PACKAGE_MANAGERS)["brew"]["packages"];

/** Installs with the system's package manager: after asking, at a terminal; otherwise only if no password is needed. */
export async function installPrograms(programs: SystemProgram[]): Promise<void> {
  if (programs.length === 0) return;
  const missing = `${programs.join(" and ")} ${programs.length > 1 ? "are" : "is"} not installed`;
  const manager = await findPackageManager();
  if (!manager) throw new Error(`${missing}. Install from your system's packages, or set DATABASE_URL and REDIS_URL.`);

  const { command, packages } = PACKAGE_MANAGERS[manager];
  const script = `${command} ${programs.map((program) => packages[program]).join(" ")}`;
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

async function findPackageManager(): Promise<keyof typeof PACKAGE_MANAGERS | undefined> {
  for (const name of Object.keys(PACKAGE_MANAGERS) as (keyof typeof PACKAGE_MANAGERS)[]) {
    if ((await findPrograms(name)).length > 0) return name;
  }
  return undefined;
}

async function confirm(question: string): Promise<boolean> {
  using terminal = createInterface({ input: process.stdin, output: process.stderr });
  return /^(y|yes|)$/i.test((await terminal.question(question)).trim());
}
