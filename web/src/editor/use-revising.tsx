import { type ReactNode, useState } from "react";
import { failureOf } from "../api/failure.ts";
import { t } from "../i18n/index.ts";
import type { Submission } from "../ui/form.tsx";
import { PromptDialog } from "../ui/prompt.tsx";
import { type Draft, sameText, type Text, useDraft } from "./use-draft.ts";

/** Saves that got no answer are remembered this far back. */
const REMEMBERED = 4;

interface Options<T, Saved> {
  articleId: string;
  saved: Saved;
  /** Must fail with CONFLICT unless the post is still as `expected`. */
  update(text: T, expected: Saved): Promise<unknown>;
  /** Brings `saved` up to date, and returns it. */
  refetch(): Promise<Saved | null | undefined>;
  onClose(): void;
}

/** The server trims and composes a title. */
const gistOf = ({ title = "", body }: Text): string => `${title.trim().normalize()}\n\n${body}`;
const isAmong = (known: Text[] = [], saved: Text): boolean => known.some((text) => gistOf(text) === gistOf(saved));

/** Edits a post. A saved text that the writer neither began from nor sent is a conflict, and both are shown. */
export function useRevising<T extends Text, Saved extends T>(
  name: string,
  { articleId, saved, update, refetch, onClose }: Options<T, Saved>,
): { draft: Draft<T>; form: Submission; dialog: ReactNode } {
  const savedText = { title: saved.title, body: saved.body } as T;
  const draft = useDraft(name, savedText, { articleId, known: [savedText] });
  const [asking, setAsking] = useState(false);

  function close(): void {
    draft.discard();
    onClose();
  }

  async function action(): Promise<void> {
    const { text, notes } = draft.latest();
    const others = notes.known!.filter((known) => !isAmong([savedText, text], known));
    const known = [...others.slice(-REMEMBERED), savedText, text];
    draft.note({ known });
    try {
      await update(text, saved);
    } catch (error) {
      const current = failureOf(error).code === "CONFLICT" && (await refetch());
      if (!current) throw error;
      if (!isAmong(known, current)) return;
      if (!isAmong([text], current)) await update(text, current);
    }
    // What was typed meanwhile is still to be saved.
    if (sameText(text, draft.latest().text)) close();
  }

  const conflicts = !isAmong(draft.notes.known, saved);
  const form = {
    submit: t(conflicts ? "editor.overwrite" : "action.save"),
    action,
    onCancel: () => (sameText(draft.text, saved) ? close() : setAsking(true)),
    notice: conflicts && (
      <div className="notice conflict">
        <p role="alert">{t("editor.conflict")}</p>
        <textarea readOnly aria-label={t("editor.savedVersion")} value={gistOf(saved).trimStart()} />
      </div>
    ),
  };
  const dialog = asking && (
    <PromptDialog
      label={t("editor.discard")}
      title={t("editor.discardTitle")}
      cancel={t("editor.keepEditing")}
      action={async () => close()}
      onClose={() => setAsking(false)}
      danger
    />
  );
  return { draft, form, dialog };
}
