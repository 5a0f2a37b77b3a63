import { useLocationProperty } from "wouter/use-browser-location";
import { readStored, writeStored } from "../ui/stored.ts";

/** How a screen was left. It is kept for each history entry, through Back and reloads. */
export interface Visit {
  scrollY?: number;
  /** How far its list had been loaded. */
  rows?: number;
  lastRowId?: string | undefined;
}

/** A history entry is stamped when its screen is first shown. */
export const currentVisitId = (): number | undefined => history.state?.entry;
export const stampVisit = (): void => history.replaceState({ entry: Math.random() }, "");

export function useVisitId(): number | undefined {
  const id = useLocationProperty(
    () => currentVisitId() ?? 0,
    () => 0,
  );
  return id || undefined;
}

export function readVisit(id: number | undefined): Visit {
  return JSON.parse(readStored(`visit:${id}`, "sessionStorage") ?? "{}");
}

export function updateVisit(id: number, changes: Visit): void {
  writeStored(`visit:${id}`, JSON.stringify({ ...readVisit(id), ...changes }), "sessionStorage");
}
