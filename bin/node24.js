// Hotboard runs on Node 24.9 or later. Started by an older one, it carries on under the npm package `node`.
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** `crypto.argon2` came with 24.7, and the HTTP server's `shouldUpgradeCallback` with 24.9. */
export function isOldNode(version) {
  const [major, minor] = version.slice(1).split(".").map(Number);
  return major < 24 || (major === 24 && minor < 9);
}

export function announceNode24(oldVersion) {
  console.error(`Node ${oldVersion} is too old for Hotboard; carrying on under Node 24 from the npm package "node".`);
}

/** Null when the package is missing, or its install script has not run. */
export function findNode24() {
  try {
    const program = join(dirname(createRequire(import.meta.url).resolve("node/package.json")), "bin", "node");
    return existsSync(program) ? program : null;
  } catch {
    return null;
  }
}

export function relaunch(script) {
  const node = findNode24();
  // The package that is found may be another project's, and too old itself.
  if (!node || node === process.execPath) {
    console.error(
      `hotboard: Node 24.9 or later is needed, and this is ${process.version}. Install it, or run: npm rebuild node`,
    );
    process.exit(1);
  }
  announceNode24(process.version);
  const child = spawn(node, [script, ...process.argv.slice(2)], {
    stdio: "inherit",
    env: { ...process.env, HOTBOARD_RELAUNCHED: "1" },
  });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
  child.on("exit", (code) => process.exit(code ?? 1));
}

/** `kill -9` of a launcher (the one above, or `npm start`) must not leave its server holding the port. */
export function stopWithParent() {
  const { HOTBOARD_RELAUNCHED, npm_package_name, npm_lifecycle_event } = process.env;
  if (!HOTBOARD_RELAUNCHED && !(npm_package_name === "hotboard" && npm_lifecycle_event === "start")) return;
  const parent = process.ppid;
  const timer = setInterval(() => {
    if (process.ppid === parent) return;
    clearInterval(timer);
    process.kill(process.pid, "SIGTERM");
  }, 100).unref();
}
