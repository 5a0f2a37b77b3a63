import { useSyncExternalStore } from "react";

/** Holds what the browser refused to keep, because its storage is full or turned off, until the page closes. */
const unsaved = new Map<string, string | null>();

export function readStored(key: string): string | null {
  if (unsaved.has(key)) return unsaved.get(key) ?? null;
  try {
    return localStorage.getItem(`hotboard:${key}`);
  } catch {
    return null;
  }
}

export function writeStored(key: string, value: string | null): void {
  try {
    if (value === null) localStorage.removeItem(`hotboard:${key}`);
    else localStorage.setItem(`hotboard:${key}`, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
  // The browser tells only the other tabs.
  dispatchEvent(new Event("storage"));
}

export function forgetStored(prefix: string): void {
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(`hotboard:${prefix}`)) localStorage.removeItem(key);
  } catch {
    // Storage is turned off, so it holds nothing.
  }
}

function subscribe(onChange: () => void): () => void {
  addEventListener("storage", onChange);
  return () => removeEventListener("storage", onChange);
}

/** A value that survives a reload, and is the same in every tab. */
export function useStored(key: string): string | null {
  return useSyncExternalStore(subscribe, () => readStored(key));
}
