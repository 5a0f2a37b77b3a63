import { insertBoard } from "@hotboard/article";
import type { BoardId, Site } from "@hotboard/core";
import type { Database, Transaction } from "@hotboard/prisma";
import type { Markdown } from "@hotboard/text";
import { analyze, bulkTransaction } from "./bulk-transaction.ts";
import { planAuthors } from "./load/authors.ts";
import { planRemovals, writeHidden } from "./load/hidden.ts";
import { execute, type Load } from "./load/load.ts";
import { planArticles } from "./load/plan-articles.ts";
import { planComments } from "./load/plan-comments.ts";
import { publish } from "./load/publish.ts";
import { planLinks } from "./load/relink.ts";
import { stage } from "./load/stage.ts";
import { FORMATS, type FormatName } from "./readers/formats.ts";
import type { ReadOptions } from "./readers/options.ts";
import { Report } from "./report.ts";
import { startPhase, type Supervision } from "./supervision.ts";

export interface ImportDeps {
  db: Database;
  site: Site;
  markdown: Markdown;
}

export interface ImportOptions extends Partial<ReadOptions>, Supervision {
  format: FormatName;
  path: string;
  /** The slug of a board, which is created if need be. */
  board: string;
  dryRun?: boolean;
  allRows?: boolean;
}

const GROWN_TABLES = [
  "account.user",
  "article.article",
  "article.old_address",
  "article.page_range",
  "article.source",
  "comment.comment",
  "comment.thread",
  "core.outbox",
  "likes.article_count",
  "views.article_count",
];

/**
 * Reads a whole input into temporary tables, plans there, and writes in the same transaction: the site gets all of an
 * import or none of it. The new posts are ranked and searchable once the outbox has been drained.
 */
export async function importPosts({ db, site, markdown }: ImportDeps, options: ImportOptions): Promise<Report> {
  const { dryRun, signal } = options;
  const format = FORMATS[options.format];
  const report = await bulkTransaction(db, signal, async (tx) => {
    const [clock] = await tx.query<{ now: number }>(
      "SELECT floor(date_part('epoch', clock_timestamp()) * 1000) AS now",
    );
    const load: Load = {
      tx,
      boardId: await openBoard(tx, options.board),
      report: new Report({ ...options, unit: format.unit }),
      startedAt: clock!.now,
      signal,
    };
    {
      using progress = startPhase(options, "Reading");
      await stage(load, format.read({ ...options, siteTimeZone: site.timeZone, progress }), markdown);
    }
    using progress = startPhase(options, "Writing");
    await planArticles(load);
    await planComments(load);
    await planAuthors(load, format.sharesAuthors);
    await planLinks(load);
    await planRemovals(load);
    if (dryRun || load.report.failed) return { result: load.report, commit: false };
    if (load.report.written.article + load.report.written.comment > 0) await publish(load, progress);
    else await writeHidden(load);
    // The temporary tables go with the commit, but a view has no such option.
    await execute(load, "DROP VIEW taken_id, new_address");
    return { result: load.report, commit: true };
  });
  if (!dryRun && report.written.article + report.written.comment > 0) await analyze(db, GROWN_TABLES);
  return report;
}

async function openBoard(tx: Transaction, slug: string): Promise<BoardId> {
  const created = await insertBoard(tx, { slug, name: slug });
  return (created?.id ?? String((await tx.orm.article.Board.where({ slug }).first())!.id)) as BoardId;
}
