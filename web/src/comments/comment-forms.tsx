import { useQuery } from "@apollo/client/react";
import type { ReactNode } from "react";
import { useSend } from "../api/use-send.ts";
import { paths } from "../app/paths.ts";
import { useShell } from "../app/shell.ts";
import { MarkdownEditor } from "../editor/markdown-editor.tsx";
import { draftNames } from "../editor/unsent-drafts.tsx";
import { type Draft, type Text, useDraft } from "../editor/use-draft.ts";
import { useImageUploads } from "../editor/use-image-uploads.ts";
import { usePosting } from "../editor/use-posting.tsx";
import { useRevising } from "../editor/use-revising.tsx";
import {
  type BodyFormat,
  type CommentFragment,
  CommentSourceDocument,
  type CommentSourceQuery,
  CreateCommentDocument,
  UpdateCommentDocument,
} from "../generated/operations.ts";
import { describeFailure } from "../i18n/describe-failure.ts";
import { t } from "../i18n/index.ts";
import { Form, type Submission } from "../ui/form.tsx";
import { Message, Skeleton } from "../ui/states.tsx";

interface NewCommentProps {
  articleId: string;
  parent?: CommentFragment;
  onWritten(comment: CommentFragment): Promise<void>;
  onClose?(): void;
}

export function NewComment({ articleId, parent, onWritten, onClose }: NewCommentProps): ReactNode {
  const send = useSend();
  const draft = useDraft<Text>(draftNames.comment(parent?.id ?? articleId), { body: "" }, { articleId });
  // A deleted comment takes no reply, so the text can go only to the article.
  const parentId = parent?.deleted ? undefined : parent?.id;
  const form = usePosting<Text, CommentFragment>(draft, {
    submit: t(parentId ? "comment.postReply" : "comment.postComment"),
    create: ({ body }, idempotencyKey) =>
      send(CreateCommentDocument, { input: { articleId, parentId, body, idempotencyKey } }),
    update: (id, { body }) => send(UpdateCommentDocument, { id, body }),
    pathOf: (id) => paths.comment(articleId, id),
    remainder: (sent, { body }) =>
      body.startsWith(sent.body) ? { body: body.slice(sent.body.length).trimStart() } : undefined,
    async onPosted(comment, finished) {
      await onWritten(comment);
      if (finished) onClose?.();
    },
  });

  const orphaned = parent?.deleted && (
    <p className="notice" role="alert">
      {t("comment.parentDeleted")}
    </p>
  );
  const label = t(parent ? "comment.writeReply" : "comment.writeComment");
  return <CommentForm draft={draft} label={label} notice={orphaned} onCancel={onClose} {...form} />;
}

interface EditProps {
  articleId: string;
  id: string;
  onClose(): void;
}

export function EditComment(props: EditProps): ReactNode {
  const query = useQuery(CommentSourceDocument, { variables: { id: props.id }, fetchPolicy: "no-cache" });
  const refetch = async (): Promise<Text | undefined> => sourceIn((await query.refetch()).data);
  // The form outlasts a refetch that fails.
  const saved = sourceIn(query.data) ?? sourceIn(query.previousData);

  if (saved) return <EditForm {...props} saved={saved} refetch={refetch} />;
  if (query.loading) return <Skeleton rows={2} />;
  return (
    <Message text={query.error ? describeFailure(query.error) : t("error.NOT_FOUND")}>
      <button className="button" onClick={props.onClose}>
        {t("action.cancel")}
      </button>
    </Message>
  );
}

type Source = Text & { format: BodyFormat };

function sourceIn(data: CommentSourceQuery | undefined): Source | undefined {
  return data?.comment?.body ? { body: data.comment.body, format: data.comment.format! } : undefined;
}

function EditForm({ id, ...options }: EditProps & { saved: Source; refetch(): Promise<Text | undefined> }): ReactNode {
  const send = useSend();
  const { draft, form, dialog } = useRevising<Text, Text>(draftNames.editComment(id), {
    ...options,
    update: ({ body }, expected) => send(UpdateCommentDocument, { id, body, expectedBody: expected.body }),
  });
  return (
    <>
      <CommentForm draft={draft} label={t("comment.edit")} format={options.saved.format} {...form} />
      {dialog}
    </>
  );
}

type FormProps = Submission & { draft: Draft; label: string; format?: BodyFormat };

function CommentForm({ draft, label, format, ...form }: FormProps): ReactNode {
  const limit = useShell().site?.limits.comment;
  const uploads = useImageUploads(draft);
  // A form that can be cancelled was opened on purpose.
  const autoFocus = form.onCancel !== undefined;
  return (
    <Form {...form} waiting={uploads.pending}>
      <MarkdownEditor
        label={label}
        draft={draft}
        uploads={uploads}
        limit={limit}
        autoFocus={autoFocus}
        format={format}
      />
    </Form>
  );
}
