import "./editor.css";
import { useQuery } from "@apollo/client/react";
import { type ReactNode, type SyntheticEvent, useEffect, useRef, useState } from "react";
import { PreviewDocument, type LengthFragment } from "../generated/operations.ts";
import { describeFailure } from "../i18n/describe-failure.ts";
import { t } from "../i18n/index.ts";
import { checkLength } from "../ui/field.tsx";
import { Icon } from "../ui/icon.tsx";
import { Prose } from "../ui/prose.tsx";
import { Skeleton } from "../ui/states.tsx";
import type { BodyDraft, ImageUploads } from "./use-image-uploads.ts";

interface Props {
  label: string;
  draft: BodyDraft;
  uploads: ImageUploads;
  limit: LengthFragment | undefined;
  autoFocus?: boolean;
}

export function MarkdownEditor({ label, draft, uploads, limit, autoFocus }: Props): ReactNode {
  const [previewing, setPreviewing] = useState(false);
  const textarea = useRef<HTMLTextAreaElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  useEffect(() => checkLength(textarea.current!, limit), [draft.body, limit]);

  function takeImages(event: SyntheticEvent, files: FileList | null): void {
    const images = [...(files ?? [])].filter((file) => file.type.startsWith("image/"));
    if (images.length === 0) return;
    event.preventDefault();
    uploads.add(images, textarea.current!.selectionEnd);
  }

  return (
    <div
      className="editor"
      onDragOver={(event) => event.dataTransfer.types.includes("Files") && event.preventDefault()}
      onDrop={(event) => takeImages(event, event.dataTransfer.files)}
    >
      <textarea
        ref={textarea}
        name="body"
        aria-label={label}
        placeholder={label}
        hidden={previewing}
        required={Boolean(limit?.min)}
        autoFocus={autoFocus}
        value={draft.body}
        onChange={({ target }) => draft.change(() => ({ body: target.value }))}
        onInvalid={() => setPreviewing(false)}
        onPaste={(event) => takeImages(event, event.clipboardData.files)}
      />
      {previewing && <Preview body={draft.body} />}
      <div className="editor-tools">
        <button
          type="button"
          className="text-button"
          aria-pressed={previewing}
          onClick={() => setPreviewing(!previewing)}
        >
          <Icon name="eye" />
          {t("editor.preview")}
        </button>
        <button type="button" className="text-button" onClick={() => picker.current!.click()}>
          <Icon name="image" />
          {t("editor.image")}
        </button>
        <input
          ref={picker}
          type="file"
          accept="image/*"
          multiple
          hidden
          onChange={(event) => {
            takeImages(event, event.target.files);
            event.target.value = "";
          }}
        />
        <small className="push">{t("editor.hint")}</small>
      </div>
    </div>
  );
}

/** The server renders it, so it is exactly what readers will get. */
function Preview({ body }: { body: string }): ReactNode {
  const { data, error, loading } = useQuery(PreviewDocument, { variables: { body }, fetchPolicy: "no-cache" });
  return (
    <div className="editor-preview">
      {loading ? (
        <Skeleton rows={2} />
      ) : data?.renderMarkdown ? (
        <Prose html={data.renderMarkdown} />
      ) : (
        <p className="muted">{error ? describeFailure(error) : t("editor.nothing")}</p>
      )}
    </div>
  );
}
