const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** npm and the terminal each pass on one Ctrl-C, so a repeat within this time is the same key press. */
const ECHO_MS = 1000;

/** Aborts at Ctrl-C or SIGTERM, so that a command can stop cleanly. A second one ends the process at once. */
export function listenForInterrupt(): AbortSignal {
  const controller = new AbortController();
  let firstAt: number | undefined;
  for (const signal of SIGNALS) {
    process.on(signal, () => {
      firstAt ??= performance.now();
      if (performance.now() - firstAt > ECHO_MS) process.exit(130);
      controller.abort(new Error("Interrupted."));
    });
  }
  return controller.signal;
}

export function whenAborted(signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => (signal.aborted ? resolve() : signal.addEventListener("abort", () => resolve())));
}
