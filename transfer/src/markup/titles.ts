import { badInput, isBlank, requireStorable } from "@hotboard/core";
import type { Markdown } from "@hotboard/text";
import type { ArticleEntry } from "../entries.ts";

const TITLE_LENGTH = 60;

/** The first words of an article that has no title; failing those, its address. */
export async function titleFromBody({ body, format, urls }: ArticleEntry, markdown: Markdown): Promise<string> {
  requireStorable("body", body);
  const opening = body.slice(0, 2000).toWellFormed();
  const mayHaveMarkup = /[\\`*_[<&#>|~=+-]|^\s*\d+[.)]/m.test(opening);
  const text = [mayHaveMarkup ? await markdown.excerpt(opening, format) : opening, urls?.[0] ?? "", opening].find(
    (one) => !isBlank(one),
  );
  if (text === undefined) throw badInput("title", "It has no title, and no text to take one from.");

  const characters = [...text.replaceAll(/\s+/g, " ").trim()];
  if (characters.length <= TITLE_LENGTH) return characters.join("");
  const lastSpace = characters.lastIndexOf(" ", TITLE_LENGTH);
  return `${characters.slice(0, lastSpace > TITLE_LENGTH / 2 ? lastSpace : TITLE_LENGTH).join("")}…`;
}
