import { ServerError } from "@apollo/client";
import { credentials, currentToken } from "./session.ts";

/** Enough for the largest image on a slow phone connection. */
const ANSWER_WITHIN_MS = 180_000;

/** Returns the address of the stored image. It ends in the size, for which readers' pages then leave room. */
export async function uploadImage(file: File): Promise<string> {
  const response = await fetch("/images", {
    method: "POST",
    headers: credentials(currentToken()),
    body: file,
    signal: AbortSignal.timeout(ANSWER_WITHIN_MS),
  });
  if (!response.ok) throw new ServerError(response.statusText, { response, bodyText: await response.text() });
  const { url, width, height } = await response.json();
  return `${url}#${width}x${height}`;
}
