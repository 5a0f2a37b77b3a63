import { type ChildProcess, fork } from "node:child_process";
import { on } from "node:events";
import { getPriority, setPriority } from "node:os";
import { extname } from "node:path";
import { HotboardError, limitExceeded, limits, unavailable } from "@hotboard/core";
import pLimit from "p-limit";
import { type Job, type Picture, readBytes, type Report } from "./encoder/protocol.ts";

const IDLE_MS = 30_000;
/** A process that says nothing for this long is stuck in a decoder. */
const SILENCE_MS = 20_000;
/** On a busy machine it gets a tenth of what the server does. */
const NICENESS = 10;
/** WebAssembly gets 100 MiB, since it grows while the process cannot watch itself. One thread keeps the compiler small. */
const NODE_FLAGS = ["--expose-gc", "--single-threaded", "--max-semi-space-size=1", "--wasm-max-mem-pages=1600"];
/** Makes glibc give large blocks back at once. The process reads strangers' files, so it gets none of the secrets. */
const ENVIRONMENT = { MALLOC_ARENA_MAX: "1", MALLOC_MMAP_THRESHOLD_: "131072" };

export interface Encoder extends Disposable {
  /** Takes its turn. `cost.ms` is set to the processor time that was spent, whatever the outcome. */
  reencode(upload: Buffer, cost: { ms: number }): Promise<Picture>;
}

/** Images are encoded in a process apart, which can be measured, given a low priority, and ended in mid-decode. */
export function createEncoder(): Encoder {
  const inTurn = pLimit(1);
  let child: ChildProcess | undefined;
  let idle: NodeJS.Timeout | undefined;

  function stop(): void {
    clearTimeout(idle);
    child?.kill("SIGKILL");
    child = undefined;
  }

  async function reencode(upload: Buffer, cost: { ms: number }): Promise<Picture> {
    clearTimeout(idle);
    if (!child?.connected) child = start();
    let isReusable = false;
    try {
      const { picture, refusal, isLast } = await run(child, upload, cost);
      const bytes = picture && (await readBytes(child!.stdout!, picture.length));
      isReusable = !isLast;
      if (refusal) throw new HotboardError(refusal.code, refusal.message, { field: "image", ...refusal.rule });
      return { ...picture!, bytes: bytes! };
    } finally {
      if (isReusable) idle = setTimeout(stop, IDLE_MS);
      else stop();
    }
  }

  return { reencode: (upload, cost) => inTurn(reencode, upload, cost), [Symbol.dispose]: stop };
}

function start(): ChildProcess {
  const child = fork(new URL(`./encoder/main${extname(import.meta.url)}`, import.meta.url), {
    execArgv: NODE_FLAGS,
    env: { ...ENVIRONMENT, LD_LIBRARY_PATH: process.env.LD_LIBRARY_PATH },
    stdio: ["pipe", "pipe", "inherit", "ipc"],
  });
  // The job in hand hears of a failure, and the next one finds the process disconnected.
  child.on("error", () => {}).stdin?.on("error", () => {});
  if (child.pid) setPriority(child.pid, Math.min(19, getPriority() + NICENESS));
  return child;
}

async function run(child: ChildProcess, upload: Buffer, cost: { ms: number }): Promise<Report> {
  const stuck = new AbortController();
  using silence = setTimeout(() => stuck.abort(), SILENCE_MS);
  let failure: unknown;
  try {
    const reports = on(child, "message", { close: ["disconnect"], signal: stuck.signal });
    child.send({
      length: upload.length,
      mostPixels: limits.imagePixels,
      mostBytes: 2 * limits.imageBytes,
    } satisfies Job);
    child.stdin!.write(upload);
    for await (const [report] of reports as AsyncIterable<[Report]>) {
      cost.ms = report.spentMs;
      if (report.picture ?? report.refusal) return report;
      silence.refresh();
    }
  } catch (error) {
    failure = error;
  }
  if (stuck.signal.aborted) {
    cost.ms += SILENCE_MS;
    throw limitExceeded("image", `The image took more than ${SILENCE_MS / 1000} s to decode. Send a smaller one.`, {
      reason: "IMAGE_TOO_COMPLEX",
    });
  }
  // It reports every second, so this covers what it could not.
  cost.ms += 1000;
  throw unavailable("The image encoder stopped. Try again.", failure);
}
