import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

/** A server that outlives the command that started it, so that several commands can share it. */
export interface Daemon {
  url: string;
  isRunning(): Promise<boolean>;
  /** Starts it unless it is running, and waits until it serves. */
  ensure(): Promise<void>;
  stop(): Promise<void>;
}

/** Asks the socket and not a pid file: after a reboot, the pid may be another program's. */
export async function isListening(socketPath: string): Promise<boolean> {
  const socket = connect(socketPath);
  try {
    await once(socket, "connect");
    return true;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EAGAIN";
  } finally {
    socket.destroy();
  }
}

export async function waitUntil(what: string, condition: () => Promise<boolean>, timeoutMs = 300_000): Promise<void> {
  const deadline = performance.now() + timeoutMs;
  while (!(await condition())) {
    if (performance.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
    await sleep(20);
  }
}

/** Resolves when `isUp` does. If the process ends first, the error holds the last line of its log. */
export async function waitForStart(
  name: string,
  child: ChildProcess,
  logFile: string,
  isUp: () => Promise<boolean>,
): Promise<void> {
  child.unref();
  await waitUntil(`${name} to start`, async () => {
    if (child.exitCode === null && child.signalCode === null) return isUp();
    const lines = (await readFile(logFile, "utf8")).trim().split("\n").slice(-10);
    const cause = lines.findLast((line) => /FATAL|PANIC/.test(line)) ?? lines.at(-1);
    throw new Error(`${name} did not start: ${cause} (see ${logFile})`);
  });
}
