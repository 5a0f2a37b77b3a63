import "./editor.css";
import { useQuery } from "@apollo/client/react";
import { type ClipboardEvent, type DragEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { type BodyFormat, PreviewDocument, type LengthFragment } from "../generated/operations.ts";
import { describeFailure } from "../i18n/describe-failure.ts";
import { t } from "../i18n/index.ts";
import { checkLength } from "../ui/field.tsx";
import { Icon } from "../ui/icon.tsx";
import { Prose } from "../ui/prose.tsx";
import { Skeleton } from "../ui/states.tsx";
import type { Draft } from "./use-draft.ts";
import type { ImageUploads } from "./use-image-uploads.ts";

interface Props {
  label: string;
  draft: Draft;
  uploads: ImageUploads;
  limit: LengthFragment | undefined;
  autoFocus?: boolean;
  /** An edit keeps the format of its post. */
  format?: BodyFormat;
}

export function MarkdownEditor({ label, draft, uploads, limit, autoFocus, format = "MARKDOWN" }: Props): ReactNode {
  const { body } = draft.text;
  const { textarea } = uploads;
  const takesImages = format === "MARKDOWN";
  const picker = useRef<HTMLInputElement>(null);
  useEffect(() => checkLength(textarea.current!, limit), [textarea, body, limit]);

  const [previewing, setPreviewing] = useState(false);
  // Posting empties the box, and the next text needs somewhere to be typed.
  const isEmpty = body === "";
  useEffect(() => setPreviewing((was) => was && !isEmpty), [isEmpty]);

  function takeFiles(event: ClipboardEvent | DragEvent, { files }: DataTransfer): void {
    if (files.length === 0) return;
    event.preventDefault();
    if (takesImages) void uploads.add([...files]);
  }

  return (
    <div
      className="editor"
      onDragOver={(event) => event.dataTransfer.types.includes("Files") && event.preventDefault()}
      onDrop={(event) => takeFiles(event, event.dataTransfer)}
    >
      <textarea
        ref={textarea}
        name="body"
        aria-label={label}
        placeholder={label}
        hidden={previewing}
        required={Boolean(limit?.min)}
        autoFocus={autoFocus}
        value={body}
        onChange={({ target }) => draft.change({ body: target.value })}
        onCompositionStart={({ currentTarget }) => currentTarget.toggleAttribute("data-composing", true)}
        onCompositionEnd={({ currentTarget }) => currentTarget.toggleAttribute("data-composing", false)}
        onInvalid={() => setPreviewing(false)}
        onPaste={(event) => holdsText(event.clipboardData) || takeFiles(event, event.clipboardData)}
      />
      {previewing && <Preview body={body} format={format} />}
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
        {takesImages && (
          <button type="button" className="text-button" onClick={() => picker.current!.click()}>
            <Icon name="image" />
            {t("editor.image")}
          </button>
        )}
        <input
          ref={picker}
          type="file"
          accept="image/*,.heic,.heif,.avif"
          multiple
          hidden
          onChange={(event) => {
            void uploads.add([...event.target.files!]);
            event.target.value = "";
          }}
        />
        <small role="status">{uploads.pending && t("editor.uploading")}</small>
        <small className="push">{t(takesImages ? "editor.hint" : "editor.textHint")}</small>
      </div>
    </div>
  );
}

/** Excel and Word add a picture of the text that was copied. A file manager adds the names of the files that were. */
function holdsText(clipboard: DataTransfer): boolean {
  const names = [...clipboard.files].map(({ name }) => name);
  const lines = clipboard.getData("text/plain").split(/[\r\n]/);
  return lines.some((line) => line.trim() !== "" && !names.some((name) => line.endsWith(name)));
}

/** The server renders it, so it is exactly what readers will get. */
function Preview(variables: { body: string; format: BodyFormat }): ReactNode {
  const { data, error, loading } = useQuery(PreviewDocument, { variables, fetchPolicy: "no-cache" });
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
