/** A position in a text that is being edited. */
export interface Place {
  text: string;
  offset: number;
}

/** Follows one edit. What is typed right at the place comes after it. */
export function movePlace(place: Place, edited: string): void {
  let kept = 0;
  while (kept < place.offset && place.text[kept] === edited[kept]) kept++;
  if (kept < place.offset) place.offset = Math.max(kept, place.offset + edited.length - place.text.length);
  place.text = edited;
}

/** Setting `value`, as React would, throws the caret to the end. This leaves it between the same characters. */
export function insertBehindCaret(textarea: HTMLTextAreaElement, text: string, offset: number): void {
  const { selectionStart, selectionEnd, selectionDirection } = textarea;
  const shifted = (position: number): number => (position >= offset ? position + text.length : position);
  textarea.setRangeText(text, offset, offset);
  textarea.setSelectionRange(shifted(selectionStart), shifted(selectionEnd), selectionDirection);
}

/** A change to the text would break a Hangul syllable in two. The editor sets `data-composing` while one is open. */
export async function compositionEnded(textarea: HTMLTextAreaElement | null): Promise<void> {
  while (textarea?.isConnected && textarea.hasAttribute("data-composing")) {
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}
