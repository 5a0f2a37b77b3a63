import type { ComponentProps, ReactNode } from "react";
import { toastFailure } from "./toast.tsx";
import { useSingleFlight } from "./use-single-flight.ts";

/** A button that sends a request, and reports its failure in a toast. */
export function ActionButton({
  action,
  ...button
}: ComponentProps<"button"> & { action(): Promise<unknown> }): ReactNode {
  const [pending, run] = useSingleFlight();
  return (
    <button
      type="button"
      className="text-button"
      aria-busy={pending}
      onClick={() => run(action).catch(toastFailure)}
      {...button}
    />
  );
}
