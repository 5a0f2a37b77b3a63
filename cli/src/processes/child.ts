import { type ChildProcess, fork } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import {
  ALIVE_EVERY_MS,
  type Assignment,
  ASSIGNMENT_VARIABLE,
  type ChildMessage,
  type Count,
  type SupervisorMessage,
} from "./messages.ts";

/** Above the time that a gateway and the workers take to finish, and below what the files in `deploy/` allow. */
const STOP_WITHIN_MS = 25_000;
/** The kernel keeps giving connections to a process that hangs. Counted in ticks, since a machine may be suspended. */
const SILENT_TICKS = 30;
/** Above a process's own patience with its stores. */
const SCRAPE_WITHIN_MS = 3000;

/** The supervisor's end of one serving process, which runs the supervisor's own command line. */
export class Child {
  /** The site's URL. Rejects with the reason if the process ends before it serves. */
  readonly ready: Promise<string>;
  /** Why it ended; null if it stopped cleanly. */
  readonly ended: Promise<string | null>;
  serving = false;
  readonly #process: ChildProcess;
  #metrics: PromiseWithResolvers<string> | undefined;

  constructor(assignment: Assignment, env: NodeJS.ProcessEnv, onCounts: (counts: Count[]) => void) {
    const child = (this.#process = fork(process.argv[1]!, process.argv.slice(2), {
      env: { ...env, [ASSIGNMENT_VARIABLE]: JSON.stringify(assignment) },
      stdio: ["ignore", "inherit", "inherit", "ipc"],
    }));
    const ready = Promise.withResolvers<string>();
    let failure: string | undefined;
    let silentTicks = 0;

    child.on("message", (message: ChildMessage) => {
      silentTicks = 0;
      if (message.type === "counts") onCounts(message.counts);
      if (message.type === "failed") failure = message.reason;
      if (message.type === "metrics") this.#metrics?.resolve(message.text);
      if (message.type === "ready") ready.resolve(message.url);
      this.serving ||= message.type === "ready";
    });
    const watchdog = setInterval(() => {
      if (++silentTicks < SILENT_TICKS) return;
      failure = "It stopped answering.";
      this.kill();
    }, ALIVE_EVERY_MS);

    this.ready = ready.promise;
    this.ended = endOf(child).then((end) => {
      clearInterval(watchdog);
      this.serving = false;
      const reason = failure ?? (end && `Process ${assignment.number} ${end}.`);
      ready.reject(new Error(reason ?? "Interrupted."));
      return reason;
    });
  }

  send(message: SupervisorMessage): void {
    if (this.serving) this.#process.send(message, () => {});
  }

  /** Undefined if it is not serving, or does not answer in time. Scrapes share a question that is under way. */
  async scrape(): Promise<string | undefined> {
    if (!this.serving) return undefined;
    if (!this.#metrics) {
      this.#metrics = Promise.withResolvers();
      void this.#metrics.promise.then(() => (this.#metrics = undefined));
      this.send({ type: "scrape" });
    }
    return Promise.race([this.#metrics.promise, sleep(SCRAPE_WITHIN_MS, undefined, { ref: false })]);
  }

  /** Lets it finish its requests first. */
  async stop(): Promise<string | null> {
    if (this.#process.connected) this.#process.disconnect();
    const deadline = setTimeout(() => this.kill(), STOP_WITHIN_MS);
    return this.ended.finally(() => clearTimeout(deadline));
  }

  kill(): void {
    this.#process.kill("SIGKILL");
  }
}

/** Resolves after the process's last message, with what went wrong, if anything did. */
function endOf(child: ChildProcess): Promise<string | null> {
  return new Promise((resolve) => {
    child.on("error", ({ message }) => child.pid === undefined && resolve(`could not be started: ${message}`));
    child.once("exit", (code, signal) => {
      const end = signal ? `was ended by ${signal}` : code === 0 ? null : `exited with ${code}`;
      if (child.connected) child.once("disconnect", () => resolve(end));
      else resolve(end);
    });
  });
}
