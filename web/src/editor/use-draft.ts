import { use, useEffect } from "react";
import { useShell } from "../app/shell.ts";
import { randomKey } from "../ui/random-key.ts";
import { storedKeys, useFromStorage, writeStored } from "../ui/stored.ts";
import { DraftStoreContext } from "./draft-store.ts";

export interface Text {
  title?: string;
  body: string;
}

/** What is kept with a draft's text, so that it holds through a reload. */
interface Notes {
  /** The article on whose screen it was written. */
  articleId?: string;
  /** Stays the same for the draft's life, so that no retry can post it twice. */
  idempotencyKey?: string;
  /** It has been sent, whether or not an answer came. */
  sent?: boolean;
  /** The post that an earlier state of this text became. */
  postedId?: string;
  /** For an edit: the saved texts that are no news to the writer. */
  known?: Text[];
}

export interface Draft<T extends Text = Text> {
  text: T;
  notes: Notes;
  /** As they are by now, for code that has waited. */
  latest(): { text: T; notes: Notes };
  change(text: Partial<T>): void;
  note(notes: Notes): void;
  discard(): void;
}

export const sameText = (a: Text, b: Text): boolean => a.title === b.title && a.body === b.body;

const isEmpty = ({ title, body }: Text): boolean => !title && !body;
const prefixOf = (viewerId: string | undefined): string => `draft:${viewerId}:`;

export function discardDrafts(viewerId: string): void {
  for (const key of storedKeys(prefixOf(viewerId))) writeStored(key, null);
}

/** Text being written, kept in the browser for this viewer. It follows `initial` until it is first changed. */
export function useDraft<T extends Text>(name: string, initial: T, initialNotes: Notes = {}): Draft<T> {
  const store = use(DraftStoreContext)!;
  const fullName = prefixOf(useShell().me?.id) + name;
  useEffect(() => store.open(fullName), [store, fullName]);

  function parse(json: string | null): { text: T; notes: Notes } {
    const { title, body, ...notes } = { ...initial, ...initialNotes, ...JSON.parse(json ?? "{}") };
    return { text: { title, body } as T, notes };
  }
  const latest = (): { text: T; notes: Notes } => parse(store.read(fullName));
  const discard = (): void => store.write(fullName, null);

  function update(changes: Partial<T> | Notes): void {
    const { text, notes } = latest();
    const draft = { idempotencyKey: randomKey(), ...notes, ...text, ...changes };
    if (isEmpty(draft) && isEmpty(initial)) discard();
    else store.write(fullName, JSON.stringify(draft));
  }

  return { ...parse(useFromStorage(() => store.read(fullName))), latest, change: update, note: update, discard };
}

/** The names of the drafts that were written on this article's screens. */
export function useDraftNames(articleId: string): string[] {
  const store = use(DraftStoreContext)!;
  const prefix = prefixOf(useShell().me?.id);
  const belongs = (name: string): boolean => JSON.parse(store.read(name) ?? "{}").articleId === articleId;
  const names = useFromStorage(() => store.names(prefix).filter(belongs).join(" "));
  return names ? names.split(" ").map((name) => name.slice(prefix.length)) : [];
}
