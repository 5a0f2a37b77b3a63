import "./editor.css";
import type { ReactNode } from "react";
import { t } from "../i18n/index.ts";
import { Prompt } from "../ui/prompt.tsx";
import { type Text, useDraft, useDraftNames } from "./use-draft.ts";

/** The names of the drafts that are written on an article's screens. */
export const draftNames = {
  /** `id` is the article's, or for a reply its parent's. */
  comment: (id: string) => `comment-on:${id}`,
  editComment: (id: string) => `edit-comment:${id}`,
  editArticle: (id: string) => `edit-article:${id}`,
};

/** Hands back text whose form is out of reach, because its post is gone or locked. */
export function UnsentDrafts({ articleId, reachable = [] }: { articleId: string; reachable?: string[] }): ReactNode {
  const names = useDraftNames(articleId).filter((name) => !reachable.includes(name));
  return names.map((name) => <UnsentDraft key={name} name={name} />);
}

function UnsentDraft({ name }: { name: string }): ReactNode {
  const { text, discard } = useDraft<Text>(name, { body: "" });
  return (
    <div className="notice conflict unsent">
      <div className="spread">
        <p>{t("editor.unsent")}</p>
        <Prompt label={t("editor.discard")} title={t("editor.discardTitle")} action={async () => discard()} danger />
      </div>
      <textarea readOnly aria-label={t("editor.unsent")} value={[text.title, text.body].filter(Boolean).join("\n\n")} />
    </div>
  );
}
