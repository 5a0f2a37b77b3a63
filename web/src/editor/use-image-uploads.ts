import { useState } from "react";
import { uploadImage } from "../api/upload-image.ts";
import { useShell } from "../app/shell.ts";
import { t } from "../i18n/index.ts";
import { toast, toastFailure } from "../ui/toast.tsx";

export interface ImageUploads {
  pending: boolean;
  /** Puts each image into the text at that offset. */
  add(files: File[], offset: number): void;
}

export interface BodyDraft {
  body: string;
  change(edit: (current: { body: string }) => { body: string }): void;
}

let uploadsStarted = 0;

export function useImageUploads(draft: BodyDraft): ImageUploads {
  const maxBytes = useShell().site?.limits.imageBytes ?? Infinity;
  const [running, setRunning] = useState(0);

  async function upload(file: File, offset: number): Promise<void> {
    if (file.size > maxBytes) return toast(t("editor.imageTooLarge", { megabytes: maxBytes / 2 ** 20 }));
    // The writer goes on typing meanwhile, so a marker holds the image's place.
    const marker = `![${t("editor.uploading")} ${++uploadsStarted}]()\n`;
    draft.change(({ body }) => ({ body: body.slice(0, offset) + marker + body.slice(offset) }));
    setRunning((count) => count + 1);

    const url = await uploadImage(file).catch(toastFailure);
    const description = file.name.replace(/\.\w+$/, "").replaceAll(/[[\]\\]/g, "");
    draft.change(({ body }) => ({ body: body.replace(marker, () => (url ? `![${description}](${url})\n` : "")) }));
    setRunning((count) => count - 1);
  }

  return {
    pending: running > 0,
    add(files, offset) {
      for (const file of files.toReversed()) void upload(file, offset);
    },
  };
}
