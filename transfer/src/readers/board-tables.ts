/** Columns of Gnuboard, Rhymix, XpressEngine and their like that say more about a row than a map can. */
import type { CommentEntry, Subject } from "../entries.ts";
import { unescapeHtml } from "../markup/html.ts";
import { columnKey } from "./columns.ts";
import type { TableRow } from "./table.ts";

const FLAG = /^(?:is)?(?:secret|private|draft|spam|removed|deleted?|del)(?:yn)?$/;
const HIDDEN_STATUS = /^(secret|private|temp|draft|trash|spam|removed|deleted)$/i;

/** What a column holds in a row that readers were not shown. `keys` are all of the table's. */
function hidingValue(key: string, keys: string[]): RegExp | undefined {
  if (FLAG.test(key)) return /^(y|yes|t|true|1|1\.0)$/i;
  if (key === "wroption") return /secret/;
  if (key === "deletedat") return /[1-9]/;
  // WordPress's own table.
  if (key === "poststatus" && keys.includes("postcontent")) return /^(?!publish$)./;
  if (key === "postpassword" && keys.includes("poststatus")) return /./;
  // Rhymix numbers a comment's status, and only 1 is public.
  if (key === "status" && keys.includes("commentsrl")) return /^(?!1$)\d+$/;
  return key === "status" || key === "poststatus" ? HIDDEN_STATUS : undefined;
}

type ReasonToLeave = (row: TableRow, subject: Subject) => { subject: Subject; reason: string } | undefined;

/** Hotboard has no private posts, so a row that was hidden stays out. Gnuboard keeps comments among its articles. */
export function reasonsToLeave(names: string[]): ReasonToLeave {
  const keys = names.map(columnKey);
  const marks = keys
    .map((key, i) => ({ key, name: names[i]!.trim(), value: hidingValue(key, keys) }))
    .filter(({ value }) => value);
  return (row, subject) => {
    const isComment = row.cell("wriscomment")?.trim();
    if (isComment === "1" && subject === "article")
      return { subject: "other", reason: "a comment; import the file again with articleId=wr_parent in --map" };
    if (isComment === "0" && subject === "comment") return { subject: "other", reason: "an article, not a comment" };
    const mark = marks.find(({ key, value }) => value!.test(row.cell(key)?.trim() ?? ""));
    return mark && { subject, reason: `its "${mark.name}" marks it as secret, a draft, spam or deleted` };
  };
}

/** Rhymix and XpressEngine store titles and names as they print them: `Q&amp;A`. */
export function plainText(row: TableRow, text: string): string {
  return text.includes("&") && row.cell("documentsrl") !== undefined ? unescapeHtml(text) : text;
}

/** Gnuboard numbers an article's top-level comments, and gives a reply its parent's letters and one more. */
export function gnuboardThread(row: TableRow): Pick<CommentEntry, "alias" | "parentId"> | undefined {
  const letters = row.cell("wrcommentreply")?.trim();
  if (letters === undefined) return undefined;
  const alias = `thread ${row.cell("wrcomment")?.trim()} ${letters}`;
  return { alias, parentId: letters ? alias.slice(0, -1) : null };
}
