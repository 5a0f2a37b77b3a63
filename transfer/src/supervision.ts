import type { Progress } from "@hotboard/subgraph-kit";

/** How a caller watches and stops a long task. */
export interface Supervision {
  signal?: AbortSignal;
  /** Called as each phase starts. */
  showProgress?(label: string): Progress & Disposable;
}

/** Reporting progress also throws once the task has been stopped. */
export function startPhase({ signal, showProgress }: Supervision, label: string): Progress & Disposable {
  const shown = showProgress?.(label);
  const progress: Progress = (done, total) => {
    signal?.throwIfAborted();
    shown?.(done, total);
  };
  return Object.assign(progress, { [Symbol.dispose]: () => shown?.[Symbol.dispose]() });
}
