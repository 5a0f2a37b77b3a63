import type { ReactNode } from "react";
import { navigate } from "wouter/use-browser-location";
import { paths } from "../app/paths.ts";
import { Forbidden, Screen } from "../app/screen.tsx";
import { useScreen } from "../app/use-screen.ts";
import { type ArticleSourceFragment, EditDocument } from "../generated/operations.ts";
import { t } from "../i18n/index.ts";
import { ArticleForm, type ArticleText } from "./article-form.tsx";
import { draftNames, UnsentDrafts } from "./unsent-drafts.tsx";
import { useArticleSource } from "./use-article-source.ts";
import { useRevising } from "./use-revising.tsx";

export default function EditScreen({ id }: { id: string }): ReactNode {
  const query = useScreen(EditDocument, { id });
  return (
    <Screen
      query={query}
      subject="article"
      title={t("editor.edit")}
      requires="MEMBER"
      whenGone={<UnsentDrafts articleId={id} />}
    >
      {(article) => (article.viewerCanEdit ? <EditArticle saved={article} /> : <Forbidden />)}
    </Screen>
  );
}

function EditArticle({ saved }: { saved: ArticleSourceFragment }): ReactNode {
  const { id } = saved;
  const { fetchSource, update } = useArticleSource();
  const { draft, form, dialog } = useRevising<ArticleText, ArticleSourceFragment>(draftNames.editArticle(id), {
    articleId: id,
    saved,
    update,
    refetch: () => fetchSource(id),
    onClose: () => navigate(paths.article(id), { replace: true }),
  });

  return (
    <div className="panel padded reading-width writing">
      <h1>{t("editor.edit")}</h1>
      <ArticleForm draft={draft} format={saved.format} {...form} />
      {dialog}
    </div>
  );
}
