/** The encoder process. It takes one job at a time, and watches what the job really spends. */
import { collectGarbage } from "./memory.ts";
import { type Job, readBytes, Refusal, type Report, tooCostly, unreadable } from "./protocol.ts";
import { reencode } from "./reencode.ts";

const MOST = { cpuSeconds: 15, seconds: 120, megabytes: 112 };
const MOST_RETAINED_MEGABYTES = 16;
const WATCH_MS = 10;
const PROGRESS_MS = 1000;

const idleBytes = process.memoryUsage.rss();
const grownMegabytes = (): number => (process.memoryUsage.rss() - idleBytes) / 2 ** 20;

let chargedMs = 0;

function spentMs(): number {
  const { user, system } = process.cpuUsage();
  return Math.ceil((user + system) / 1000) - chargedMs;
}

function report(outcome: Omit<Report, "spentMs"> = {}, onSent = (): void => {}): void {
  process.send!({ ...outcome, spentMs: spentMs() } satisfies Report, onSent);
}

const refusalOf = ({ code, message, rule }: Refusal): Report["refusal"] => ({ code, message, rule });

/** A header can understate the work, and a decoder cannot be interrupted except by ending its process. */
function watch(): Disposable {
  const deadline = performance.now() + MOST.seconds * 1000;
  const giveUp = (limit: string): void => {
    stop();
    report(
      { refusal: refusalOf(tooCostly(`The image took more than ${limit}. Send a smaller one.`)), isLast: true },
      end,
    );
  };
  const progress = setInterval(report, PROGRESS_MS);
  const checks = setInterval(() => {
    if (grownMegabytes() > MOST.megabytes) giveUp(`${MOST.megabytes} MB of memory to encode`);
    else if (spentMs() > MOST.cpuSeconds * 1000) giveUp(`${MOST.cpuSeconds} s of processor time to encode`);
    else if (performance.now() > deadline) giveUp(`${MOST.seconds} s to encode`);
  }, WATCH_MS);
  const stop = (): void => [progress, checks].forEach(clearInterval);
  return { [Symbol.dispose]: stop };
}

async function run(job: Job): Promise<Omit<Report, "spentMs"> & { bytes?: Buffer }> {
  try {
    using _ = watch();
    const { bytes, ...picture } = await reencode(await readBytes(process.stdin, job.length), job);
    return { bytes, picture: { ...picture, length: bytes.length } };
  } catch (error) {
    return { refusal: refusalOf(error instanceof Refusal ? error : unreadable()) };
  }
}

/** `process.exit` would wait for the decoder's thread. */
function end(): void {
  process.kill(process.pid, "SIGKILL");
}

process.on("message", async (job: Job) => {
  // Frees the last job's result.
  await collectGarbage();
  const { bytes = Buffer.alloc(0), ...outcome } = await run(job);
  await collectGarbage();
  report({ ...outcome, isLast: grownMegabytes() - bytes.length / 2 ** 20 > MOST_RETAINED_MEGABYTES });
  chargedMs += spentMs();
  process.stdout.write(bytes);
});
process.on("disconnect", end);
// A terminal signals the whole group, and the server finishes its uploads before it stops.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
