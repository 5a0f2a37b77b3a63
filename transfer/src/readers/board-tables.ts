/** Columns of Gnuboard, Rhymix and XpressEngine that say more about a row than a map can. */
import type { CommentEntry, Subject } from "../entries.ts";
import type { TableRow } from "./table.ts";

/** Hotboard has no private posts, so a row that was hidden stays out. Gnuboard keeps comments among its articles. */
export function reasonToLeave(row: TableRow, subject: Subject): { subject: Subject; reason: string } | undefined {
  const isComment = row.cell("wriscomment")?.trim();
  if (isComment === "1" && subject === "article")
    return { subject: "other", reason: "a comment; import the file again with articleId=wr_parent in --map" };
  if (isComment === "0" && subject === "comment") return { subject: "other", reason: "an article, not a comment" };
  const isHidden =
    row.cell("wroption")?.includes("secret") ||
    /^\s*(y|1|true)\s*$/i.test(row.cell("issecret") ?? "") ||
    /^\s*(secret|private|temp|draft|trash|spam|deleted)\s*$/i.test(row.cell("status") ?? "");
  return isHidden ? { subject, reason: "marked as secret, a draft, spam or deleted" } : undefined;
}

/** Gnuboard numbers an article's top-level comments, and gives a reply its parent's letters and one more. */
export function gnuboardThread(row: TableRow): Pick<CommentEntry, "alias" | "parentId"> | undefined {
  const letters = row.cell("wrcommentreply")?.trim();
  if (letters === undefined) return undefined;
  const alias = `thread ${row.cell("wrcomment")?.trim()} ${letters}`;
  return { alias, parentId: letters ? alias.slice(0, -1) : null };
}
