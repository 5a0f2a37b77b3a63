import type { ReactNode } from "react";
import { navigate } from "wouter/use-browser-location";
import { failureOf } from "../api/failure.ts";
import { useSend } from "../api/use-send.ts";
import { paths } from "../app/paths.ts";
import { Forbidden, Screen } from "../app/screen.tsx";
import { useScreen } from "../app/use-screen.ts";
import { type ArticleSourceFragment, EditDocument, UpdateArticleDocument } from "../generated/operations.ts";
import { t } from "../i18n/index.ts";
import { ArticleForm } from "./article-form.tsx";
import { useDraft } from "./use-draft.ts";

export default function EditScreen({ id }: { id: string }): ReactNode {
  const query = useScreen(EditDocument, { id });
  return (
    <Screen query={query} subject="article" title={t("editor.edit")} requires="MEMBER">
      {(article) => (article.viewerCanEdit ? <EditArticle saved={article} reload={query.reload} /> : <Forbidden />)}
    </Screen>
  );
}

function EditArticle({ saved, reload }: { saved: ArticleSourceFragment; reload(): Promise<void> }): ReactNode {
  const send = useSend();
  const { id, title, body, version } = saved;
  // The draft remembers the version that it began from. Once the saved one differs, both are shown.
  const draft = useDraft(`edit-article:${id}`, { title, body, version });
  const conflicts = draft.version !== version;

  function leave(): void {
    draft.discard();
    navigate(paths.article(id), { replace: true });
  }

  async function save(): Promise<void> {
    try {
      const input = { title: draft.title, body: draft.body, expectedVersion: version };
      await send(UpdateArticleDocument, { id, input });
      leave();
    } catch (error) {
      if (failureOf(error).code !== "CONFLICT") throw error;
      await reload();
    }
  }

  return (
    <div className="panel padded reading-width writing">
      <h1>{t("editor.edit")}</h1>
      <ArticleForm
        draft={draft}
        submit={t(conflicts ? "editor.overwrite" : "action.save")}
        action={save}
        onCancel={leave}
      >
        {conflicts && (
          <div className="notice conflict">
            <p role="alert">{t("editor.conflict")}</p>
            <textarea readOnly aria-label={t("editor.savedVersion")} value={`${title}\n\n${body}`} />
          </div>
        )}
      </ArticleForm>
    </div>
  );
}
