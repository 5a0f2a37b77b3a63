import { ServerError } from "@apollo/client";
import { credentials, currentToken } from "./session.ts";

/** Returns the address of the stored image. */
export async function uploadImage(file: File): Promise<string> {
  const response = await fetch("/images", { method: "POST", headers: credentials(currentToken()), body: file });
  if (!response.ok) throw new ServerError(response.statusText, { response, bodyText: await response.text() });
  const { url } = await response.json();
  return url;
}
