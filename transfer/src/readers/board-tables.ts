/** Columns of Gnuboard, Rhymix, XpressEngine and their like that say more about a row than a map can. */
import type { CommentEntry, Subject } from "../entries.ts";
import type { TableRow } from "../input/table-row.ts";

/** Gnuboard keeps comments among its articles. Says why a row is not of the kind that is being imported. */
export function otherKindOf(row: TableRow, subject: Subject): string | undefined {
  const isComment = row.cell("wriscomment")?.trim();
  if (isComment === "1" && subject === "article")
    return "a comment; import the file again with articleId=wr_parent in --map";
  return isComment === "0" && subject === "comment" ? "an article, not a comment" : undefined;
}

/** Gnuboard numbers an article's top-level comments, and gives a reply its parent's letters and one more. */
export function gnuboardThread(row: TableRow): Pick<CommentEntry, "alias" | "parentId"> | undefined {
  const letters = row.cell("wrcommentreply")?.trim();
  if (letters === undefined) return undefined;
  const alias = `thread ${row.cell("wrcomment")?.trim()} ${letters}`;
  return { alias, parentId: letters ? alias.slice(0, -1) : null };
}
