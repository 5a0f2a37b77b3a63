import { createContext } from "react";
import { randomKey } from "../ui/random-key.ts";
import { readStored, storedKeys, writeStored } from "../ui/stored.ts";

/**
 * One tab's drafts. Each tab writes to storage keys of its own, `NAME@TAB`, so none can overwrite another's text.
 * A tab with no draft of a name shows the newest that there is, and takes it over at the first change. If the tab
 * that it came from is still open, that tab puts its own copy back.
 */
export class DraftStore {
  readonly #tab = `${Date.now()}-${randomKey()}`;
  /** Null for one that was discarded here, whose place another tab's must not take while its form is on show. */
  readonly #own = new Map<string, { key: string; json: string } | null>();

  /** Call when a form opens. After a reload, it makes this tab's draft its own again. */
  open(name: string): void {
    if (this.#own.get(name)) return;
    const key = readStored(name, "sessionStorage");
    const json = key && readStored(key);
    if (json) this.#own.set(name, { key, json });
    else this.#own.delete(name);
  }

  read(name: string): string | null {
    if (this.#own.has(name)) return this.#own.get(name)?.json ?? null;
    const key = this.#keyOf(name);
    return key ? readStored(key) : null;
  }

  write(name: string, json: string | null): void {
    const [previous, key] = [this.#keyOf(name), `${name}@${this.#tab}`];
    this.#own.set(name, json === null ? null : { key, json });
    writeStored(name, json && key, "sessionStorage");
    writeStored(key, json);
    if (previous && previous !== key) writeStored(previous, null);
  }

  names(prefix: string): string[] {
    return [...new Set(storedKeys(prefix).map(nameIn))].sort();
  }

  /** Call when storage has changed. */
  restoreTaken(): void {
    for (const own of this.#own.values()) if (own && readStored(own.key) === null) writeStored(own.key, own.json);
  }

  #keyOf(name: string): string | undefined {
    if (this.#own.has(name)) return this.#own.get(name)?.key;
    const keys = storedKeys(name).filter((key) => nameIn(key) === name);
    const beforeReload = readStored(name, "sessionStorage");
    return keys.find((key) => key === beforeReload) ?? keys.sort().at(-1);
  }
}

const nameIn = (key: string): string => key.split("@")[0]!;

export const DraftStoreContext = createContext<DraftStore | null>(null);
