import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { settingVariables } from "@hotboard/core";

const HOTBOARD = fileURLToPath(new URL("../../bin/hotboard.js", import.meta.url));

/** This process's environment, less any setting of Hotboard's that the developer's shell holds. */
export function cleanEnv() {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !settingVariables.includes(name)));
}

export function spawnCommand(command, args, { env = {}, input = "", ...options } = {}) {
  const child = spawn(command, args, { ...options, env: { ...cleanEnv(), ...env } });
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
  child.stdin.on("error", () => {}).end(input);
  const ended = once(child, "close").then(([code]) => ({ code, ...output }));

  async function stop(signal = "SIGTERM") {
    child.kill(signal);
    return ended;
  }

  return {
    child,
    output,
    ended,
    stop,
    /** Waits for "Hotboard is ready", and gives the origin that it printed, if any. */
    async ready() {
      const printed = Promise.withResolvers();
      const look = () => output.stdout.includes("Hotboard is ready.") && printed.resolve(null);
      child.stdout.on("data", look);
      look();
      const early = await Promise.race([printed.promise, ended]);
      if (early) throw new Error(`It ended before it was ready:\n${early.stderr}`);
      return /http:\/\/[^/\s]+/.exec(output.stdout)?.[0];
    },
    [Symbol.asyncDispose]: async () => void (await stop()),
  };
}

/** `hotboard ARGS` as a process of its own. */
export function spawnHotboard(args, env, options = {}) {
  return spawnCommand(process.execPath, [HOTBOARD, ...args], { env, ...options });
}

/** Runs a command to its end: `{ code, stdout, stderr }`. */
export function runHotboard(args, env, options = {}) {
  return spawnHotboard(args, env, options).ended;
}
