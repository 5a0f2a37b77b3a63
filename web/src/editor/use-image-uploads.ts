import { type RefObject, useLayoutEffect, useRef, useState } from "react";
import { uploadImage } from "../api/upload-image.ts";
import { useShell } from "../app/shell.ts";
import { describeRefusal } from "../i18n/describe-failure.ts";
import { toast, toastFailure } from "../ui/toast.tsx";
import { compositionEnded, insertBehindCaret, movePlace, type Place } from "./insertion.ts";
import type { Draft } from "./use-draft.ts";

export interface ImageUploads {
  textarea: RefObject<HTMLTextAreaElement | null>;
  pending: boolean;
  /** Puts the images into the text where the caret is now, once they are stored. */
  add(files: File[]): Promise<void>;
}

/** The text holds no placeholder meanwhile, so a reload can leave none behind. */
export function useImageUploads(draft: Draft): ImageUploads {
  const maxBytes = useShell().site?.limits.imageBytes ?? Infinity;
  const textarea = useRef<HTMLTextAreaElement>(null);
  const [places, setPlaces] = useState<Place[]>([]);
  useLayoutEffect(() => places.forEach((place) => movePlace(place, draft.text.body)));

  async function upload(file: File): Promise<string | void> {
    // Some systems name no type for a phone's photo, and only the server can tell.
    if (!/^(image\/|application\/octet-stream$|$)/.test(file.type))
      return toast(describeRefusal({ reason: "IMAGE_UNREADABLE" }));
    if (file.size > maxBytes) return toast(describeRefusal({ reason: "IMAGE_TOO_LARGE", max: maxBytes }));
    const description = file.name.replace(/\.\w+$/, "").replaceAll(/[[\]\\]/g, "");
    return uploadImage(file).then((url) => `![${description}](${url})\n`, toastFailure);
  }

  async function insert(markdown: string, place: Place): Promise<void> {
    await compositionEnded(textarea.current);
    const { body } = draft.latest().text;
    movePlace(place, body);
    if (textarea.current) insertBehindCaret(textarea.current, markdown, place.offset);
    place.text = body.slice(0, place.offset) + markdown + body.slice(place.offset);
    place.offset += markdown.length;
    draft.change({ body: place.text });
  }

  async function add(files: File[]): Promise<void> {
    const place = { text: draft.latest().text.body, offset: textarea.current!.selectionEnd };
    setPlaces((others) => [...others, place]);
    for (const file of files) {
      const markdown = await upload(file);
      if (markdown) await insert(markdown, place);
    }
    setPlaces((all) => all.filter((other) => other !== place));
  }

  return { textarea, pending: places.length > 0, add };
}
