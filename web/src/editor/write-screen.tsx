import { useApolloClient } from "@apollo/client/react";
import type { ReactNode } from "react";
import { navigate } from "wouter/use-browser-location";
import { evictArticleLists } from "../api/cache.ts";
import { useSend } from "../api/use-send.ts";
import { paths } from "../app/paths.ts";
import { Forbidden, Screen } from "../app/screen.tsx";
import { useScreen } from "../app/use-screen.ts";
import { type BoardFragment, CreateArticleDocument, WriteDocument } from "../generated/operations.ts";
import { t } from "../i18n/index.ts";
import { ArticleForm } from "./article-form.tsx";
import { useDraft } from "./use-draft.ts";

export default function WriteScreen({ slug }: { slug: string }): ReactNode {
  return (
    <Screen query={useScreen(WriteDocument, { slug })} subject="board" title={t("editor.write")} requires="MEMBER">
      {(board) => (board.viewerCanPost ? <NewArticle board={board} /> : <Forbidden />)}
    </Screen>
  );
}

function NewArticle({ board }: { board: BoardFragment }): ReactNode {
  const { cache } = useApolloClient();
  const send = useSend();
  const draft = useDraft(`article-on:${board.id}`, { title: "", body: "" });

  async function publish(): Promise<void> {
    const { title, body, idempotencyKey } = draft;
    const { id } = await send(CreateArticleDocument, { input: { board: board.slug, title, body, idempotencyKey } });
    draft.discard();
    navigate(paths.article(id), { replace: true });
    // After this screen has gone, or it would fetch its board again.
    setTimeout(() => evictArticleLists(cache));
  }

  return (
    <div className="panel padded reading-width writing">
      <p className="eyebrow">{board.name}</p>
      <h1>{t("editor.write")}</h1>
      <ArticleForm
        draft={draft}
        submit={t("editor.publish")}
        action={publish}
        onCancel={() => navigate(paths.board(board.slug))}
      />
    </div>
  );
}
