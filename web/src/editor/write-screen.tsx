import type { ReactNode } from "react";
import { navigate } from "wouter/use-browser-location";
import { useSend } from "../api/use-send.ts";
import { paths } from "../app/paths.ts";
import { Forbidden, Screen } from "../app/screen.tsx";
import { useScreen } from "../app/use-screen.ts";
import { type BoardFragment, CreateArticleDocument, WriteDocument } from "../generated/operations.ts";
import { t } from "../i18n/index.ts";
import { ArticleForm, type ArticleText } from "./article-form.tsx";
import { useArticleSource } from "./use-article-source.ts";
import { useDraft } from "./use-draft.ts";
import { usePosting } from "./use-posting.tsx";

export default function WriteScreen({ slug }: { slug: string }): ReactNode {
  return (
    <Screen query={useScreen(WriteDocument, { slug })} subject="board" title={t("editor.write")} requires="MEMBER">
      {(board) => (board.viewerCanPost ? <NewArticle board={board} /> : <Forbidden />)}
    </Screen>
  );
}

function NewArticle({ board }: { board: BoardFragment }): ReactNode {
  const send = useSend();
  const { fetchSource, update } = useArticleSource();
  const draft = useDraft(`article-on:${board.id}`, { title: "", body: "" });
  const form = usePosting<ArticleText, { id: string }>(draft, {
    submit: t("editor.publish"),
    create: (text, idempotencyKey) =>
      send(CreateArticleDocument, { input: { board: board.slug, ...text, idempotencyKey } }),
    // For an article that is gone any version will do, since the answer says so.
    update: async (id, text) => update(text, (await fetchSource(id)) ?? { id, version: 1 }),
    pathOf: paths.article,
    onPosted: ({ id }, finished) => finished && navigate(paths.article(id), { replace: true }),
  });

  return (
    <div className="panel padded reading-width writing">
      <p className="eyebrow">{board.name}</p>
      <h1>{t("editor.write")}</h1>
      <ArticleForm draft={draft} {...form} onCancel={() => navigate(paths.board(board.slug))} />
    </div>
  );
}
