import type { KeyboardEvent, ReactNode } from "react";
import { useShell } from "../app/shell.ts";
import type { BodyFormat } from "../generated/operations.ts";
import { t } from "../i18n/index.ts";
import { Field } from "../ui/field.tsx";
import { Form, ignoreComposingEnter, type Submission } from "../ui/form.tsx";
import { MarkdownEditor } from "./markdown-editor.tsx";
import type { Draft, Text } from "./use-draft.ts";
import { useImageUploads } from "./use-image-uploads.ts";

export type ArticleText = Required<Text>;

type Props = Submission & { draft: Draft<ArticleText>; format?: BodyFormat };

export function ArticleForm({ draft, format, ...form }: Props): ReactNode {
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
        value={draft.text.title}
        onChange={({ target }) => draft.change({ title: target.value })}
        onKeyDown={moveOnToBody}
      />
      <MarkdownEditor label={t("editor.body")} draft={draft} uploads={uploads} limit={limits?.body} format={format} />
    </Form>
  );
}

/** Enter in the title would otherwise publish an article with no body. */
function moveOnToBody(event: KeyboardEvent<HTMLInputElement>): void {
  if (event.key !== "Enter" || ignoreComposingEnter(event)) return;
  event.preventDefault();
  event.currentTarget.form?.querySelector("textarea")?.focus();
}
