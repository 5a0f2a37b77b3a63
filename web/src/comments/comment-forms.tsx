import { useQuery } from "@apollo/client/react";
import type { ReactNode } from "react";
import { useSend } from "../api/use-send.ts";
import { useShell } from "../app/shell.ts";
import { MarkdownEditor } from "../editor/markdown-editor.tsx";
import { type Draft, useDraft } from "../editor/use-draft.ts";
import { useImageUploads } from "../editor/use-image-uploads.ts";
import {
  type CommentFragment,
  CommentSourceDocument,
  CreateCommentDocument,
  UpdateCommentDocument,
} from "../generated/operations.ts";
import { describeFailure } from "../i18n/describe-failure.ts";
import { t } from "../i18n/index.ts";
import { Form } from "../ui/form.tsx";
import { Message, Skeleton } from "../ui/states.tsx";

interface NewCommentProps {
  articleId: string;
  parentId?: string;
  onWritten(comment: CommentFragment): Promise<void>;
  onCancel?(): void;
}

export function NewComment({ articleId, parentId, onWritten, onCancel }: NewCommentProps): ReactNode {
  const send = useSend();
  const draft = useDraft(`comment-on:${parentId ?? articleId}`, { body: "" });

  async function post(): Promise<void> {
    const input = { articleId, parentId, body: draft.body, idempotencyKey: draft.idempotencyKey };
    const comment = await send(CreateCommentDocument, { input });
    draft.discard();
    await onWritten(comment);
  }

  const kind = parentId ? "Reply" : "Comment";
  return (
    <CommentForm
      draft={draft}
      label={t(`comment.write${kind}`)}
      submit={t(`comment.post${kind}`)}
      action={post}
      onCancel={onCancel}
    />
  );
}

export function EditComment({ id, onClose }: { id: string; onClose(): void }): ReactNode {
  const send = useSend();
  const { data, error, loading } = useQuery(CommentSourceDocument, { variables: { id }, fetchPolicy: "no-cache" });
  const draft = useDraft(`edit-comment:${id}`, { body: data?.comment?.body ?? "" });

  function close(): void {
    draft.discard();
    onClose();
  }

  if (loading) return <Skeleton rows={2} />;
  if (!data?.comment) {
    return (
      <Message text={error ? describeFailure(error) : t("error.NOT_FOUND")}>
        <button className="button" onClick={onClose}>
          {t("action.cancel")}
        </button>
      </Message>
    );
  }
  const save = (): Promise<void> => send(UpdateCommentDocument, { id, body: draft.body }).then(close);
  return (
    <CommentForm draft={draft} label={t("comment.edit")} submit={t("action.save")} action={save} onCancel={close} />
  );
}

interface CommentFormProps {
  draft: Draft<{ body: string }>;
  label: string;
  submit: string;
  action(): Promise<void>;
  onCancel: (() => void) | undefined;
}

function CommentForm({ draft, label, ...form }: CommentFormProps): ReactNode {
  const limit = useShell().site?.limits.comment;
  const uploads = useImageUploads(draft);
  // A form that can be cancelled was opened on purpose.
  const autoFocus = form.onCancel !== undefined;
  return (
    <Form {...form} waiting={uploads.pending}>
      <MarkdownEditor label={label} draft={draft} uploads={uploads} limit={limit} autoFocus={autoFocus} />
    </Form>
  );
}
