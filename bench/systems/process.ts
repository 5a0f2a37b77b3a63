import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { settingVariables } from "@hotboard/core";
import { ROOT } from "../folders.ts";

export const HOTBOARD: string = join(ROOT, "bin", "hotboard.js");

export interface Server extends AsyncDisposable {
  url: string;
  /** Those that it has started itself too. */
  pids: number[];
  /** It saves a CPU profile of each timed load. */
  profiled?: boolean;
}

/** Runs a Node script, and waits until it prints the loopback URL that it listens on. */
export async function startServer(args: string[], env: Record<string, string>, cwd = ROOT): Promise<Server> {
  const inherited = Object.entries(process.env).filter(([name]) => !settingVariables.includes(name));
  const child = spawn(process.execPath, args, {
    cwd,
    env: { ...Object.fromEntries(inherited), NODE_ENV: "production", DO_NOT_TRACK: "1", ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const listening = Promise.withResolvers<string>();
  child.stdout.on("data", (output) => {
    const url = /http:\/\/127\.0\.0\.1:\d+/.exec(String(output))?.[0];
    if (url) listening.resolve(url);
  });
  const url = await Promise.race([listening.promise, exited.then(() => null)]);
  if (!url) throw new Error(`${args.join(" ")} ended before it listened.`);
  return {
    url,
    pids: withChildren(child.pid!),
    async [Symbol.asyncDispose]() {
      child.kill();
      const impatient = setTimeout(() => child.kill("SIGKILL"), 15_000);
      await exited;
      clearTimeout(impatient);
    },
  };
}

function withChildren(pid: number): number[] {
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g) ?? [];
  return [pid, ...children.map(Number).flatMap(withChildren)];
}

/** A server and the one behind it, as one system. */
export function inFrontOf(back: Server, front: Server): Server {
  return {
    url: front.url,
    pids: [...front.pids, ...back.pids],
    async [Symbol.asyncDispose]() {
      await front[Symbol.asyncDispose]();
      await back[Symbol.asyncDispose]();
    },
  };
}

/** From Linux's /proc: `VmRSS` is resident memory now, and `VmHWM` its peak since `resetPeakMemory`. */
export function megabytesOf(pids: number[], field: "VmRSS" | "VmHWM"): number {
  const kilobytes = (pid: number): number =>
    Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"))![1]);
  return pids.reduce((sum, pid) => sum + kilobytes(pid), 0) / 1024;
}

export function resetPeakMemory(pids: number[]): void {
  for (const pid of pids) writeFileSync(`/proc/${pid}/clear_refs`, "5");
}

/** User and system time so far, which /proc gives in hundredths of a second. */
export function cpuMicroseconds(pids: number[]): number {
  const ticks = pids.flatMap((pid) =>
    readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]!.split(" ").slice(11, 13),
  );
  return ticks.reduce((sum, each) => sum + Number(each) * 10_000, 0);
}
