import { useRef, useState } from "react";

/** Runs one task at a time, and drops any that is asked for meanwhile, such as by the second half of a double click. */
export function useSingleFlight(): [pending: boolean, run: (task: () => Promise<unknown>) => Promise<void>] {
  const [pending, setPending] = useState(false);
  // State changes only at the next render, which a second click can come before.
  const running = useRef(false);

  async function run(task: () => Promise<unknown>): Promise<void> {
    if (running.current) return;
    running.current = true;
    setPending(true);
    try {
      await task();
    } finally {
      running.current = false;
      setPending(false);
    }
  }
  return [pending, run];
}
