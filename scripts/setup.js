// Makes a checkout ready to run: installs what the lock file names, then runs the Turborepo tasks in its arguments.
// Plain JavaScript with no dependency, because it starts from a bare clone on any Node from 20 up.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { announceNode24, findNode24, isOldNode } from "../bin/node24.js";

const root = fileURLToPath(new URL("..", import.meta.url));
const stampFile = join(root, "node_modules", ".hotboard-installed");
const stamp = createHash("sha256")
  .update(readFileSync(join(root, "package-lock.json")))
  .digest("hex");

// npm puts node_modules/.bin first on PATH, so this script may already be under Node 24 while npm is not.
const startedBy = /node\/(v\S+)/.exec(process.env.npm_config_user_agent ?? "")?.[1] ?? process.version;

const env = {
  ...process.env,
  PATH: join(root, "node_modules", ".bin") + delimiter + process.env.PATH,
  DO_NOT_TRACK: "1",
  TURBO_TELEMETRY_DISABLED: "1",
  npm_config_dry_run: "false",
  npm_config_global: "false",
};

/** Standard output is left to the command that the user asked for. */
function run(command, args) {
  const { status, stdout, stderr, error } = spawnSync(command, args, {
    cwd: root,
    env,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  if (status === 0) return;
  console.error(error?.message ?? stdout + stderr);
  console.error(`hotboard: \`${command} ${args.join(" ")}\` failed.`);
  process.exit(1);
}

function install() {
  console.error("Installing dependencies...");
  const args = [
    "install",
    "--no-save",
    "--include=dev",
    "--include=optional",
    "--ignore-scripts",
    "--no-audit",
    "--no-fund",
  ];
  run("npm", args);
  if (!findNode24()) run("npm", ["rebuild", "node", "--ignore-scripts=false"]);
  // npm leaves out the native packages that the Node running it is too old for.
  if (isOldNode(startedBy)) run("npm", args);
}

const npmJustInstalled = ["install", "ci"].includes(process.env.npm_command);
if (!existsSync(stampFile) || readFileSync(stampFile, "utf8") !== stamp) {
  if (!npmJustInstalled || !existsSync(join(root, "node_modules", ".bin", "turbo"))) install();
  writeFileSync(stampFile, stamp);
}
if (isOldNode(startedBy)) announceNode24(startedBy);

const tasks = process.argv.slice(2);
if (tasks.length > 0) run("turbo", ["run", ...tasks]);
