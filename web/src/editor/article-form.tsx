import type { KeyboardEvent, ReactNode } from "react";
import { useShell } from "../app/shell.ts";
import { t } from "../i18n/index.ts";
import { Field } from "../ui/field.tsx";
import { Form, ignoreComposingEnter } from "../ui/form.tsx";
import { MarkdownEditor } from "./markdown-editor.tsx";
import { useImageUploads } from "./use-image-uploads.ts";

interface Text {
  title: string;
  body: string;
}

interface Props {
  draft: Text & { change(edit: (current: Text) => Partial<Text>): void };
  submit: string;
  action(): Promise<void>;
  onCancel(): void;
  children?: ReactNode;
}

export function ArticleForm({ draft, children, ...form }: Props): ReactNode {
  const limits = useShell().site?.limits;
  const uploads = useImageUploads(draft);
  return (
    <Form {...form} waiting={uploads.pending}>
      <Field
        label={t("article.title")}
        limit={limits?.title}
        required
        autoFocus
        autoComplete="off"
        value={draft.title}
        onChange={({ target }) => draft.change(() => ({ title: target.value }))}
        onKeyDown={moveOnToBody}
      />
      <MarkdownEditor label={t("editor.body")} draft={draft} uploads={uploads} limit={limits?.body} />
      {children}
    </Form>
  );
}

/** Enter in the title would otherwise publish an article with no body. */
function moveOnToBody(event: KeyboardEvent<HTMLInputElement>): void {
  if (event.key !== "Enter" || ignoreComposingEnter(event)) return;
  event.preventDefault();
  event.currentTarget.form?.querySelector("textarea")?.focus();
}
