import type { ReactNode } from "react";
import { failureOf } from "../api/failure.ts";
import { t } from "../i18n/index.ts";
import type { Submission } from "../ui/form.tsx";
import { randomKey } from "../ui/random-key.ts";
import { type Draft, sameText, type Text } from "./use-draft.ts";

interface Options<T, Post> {
  submit: string;
  create(text: T, idempotencyKey: string | undefined): Promise<Post>;
  update(id: string, text: T): Promise<Post>;
  pathOf(id: string): string;
  /** Of a text that grew while it was being sent, the part that begins another post. */
  remainder?(sent: T, now: T): T | undefined;
  /** `finished` is false while the form still holds text. */
  onPosted(post: Post, finished: boolean): unknown;
}

/** Posts a draft at most once. If an earlier state of it turns out to be posted, the writer says what becomes of this one. */
export function usePosting<T extends Text, Post extends { id: string }>(
  draft: Draft<T>,
  { submit, create, update, pathOf, remainder, onPosted }: Options<T, Post>,
): Submission {
  const renew = (): void => draft.note({ idempotencyKey: randomKey(), sent: false, postedId: undefined });

  async function createOnce(text: T): Promise<Post | undefined> {
    const sentBefore = draft.latest().notes.sent;
    draft.note({ sent: true });
    try {
      return await create(text, draft.latest().notes.idempotencyKey);
    } catch (error) {
      const { field, id } = failureOf(error);
      if (field !== "idempotencyKey") throw error;
      if (sentBefore && id) return void draft.note({ postedId: id });
      // Another tab's copy of the draft has used the key, or the post that it made is gone.
      renew();
      draft.note({ sent: true });
      return create(text, draft.latest().notes.idempotencyKey);
    }
  }

  async function action(): Promise<void> {
    const { text, notes } = draft.latest();
    const post = await (notes.postedId ? update(notes.postedId, text) : createOnce(text));
    if (!post) return;

    const now = draft.latest().text;
    const finished = sameText(text, now);
    const rest = finished ? undefined : remainder?.(text, now);
    if (finished || rest) draft.discard();
    if (rest) draft.change(rest);
    else if (!finished) draft.note({ postedId: post.id });
    await onPosted(post, finished);
  }

  const { postedId } = draft.notes;
  if (!postedId) return { submit, action };
  return { submit: t("editor.updatePosted"), action, notice: <PostedNotice href={pathOf(postedId)} onRenew={renew} /> };
}

function PostedNotice({ href, onRenew }: { href: string; onRenew(): void }): ReactNode {
  return (
    <div className="notice conflict">
      <p role="alert">{t("editor.alreadyPosted")}</p>
      <div className="actions">
        <a className="text-button" href={href} target="_blank">
          {t("editor.seePosted")}
        </a>
        <button type="button" className="text-button" onClick={onRenew}>
          {t("editor.postSeparately")}
        </button>
      </div>
    </div>
  );
}
