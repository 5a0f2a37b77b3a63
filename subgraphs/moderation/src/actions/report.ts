import { limits, notFound, parseId, requireText } from "@hotboard/core";
import { type TargetKind, writeAs } from "@hotboard/prisma";
import { requireMember } from "@hotboard/subgraph-kit";
import type { Context } from "../context.ts";
import type { MutationReportArgs } from "../generated/resolvers.ts";

/** A post is held until the commit, so a removal either refuses this report or sees it and resolves it. */
const FIND_TARGET: Record<TargetKind, string> = {
  ARTICLE: "SELECT FROM article.live_article WHERE id = $1 FOR SHARE",
  COMMENT: "SELECT FROM comment.live_comment WHERE id = $1 FOR SHARE",
  USER: "SELECT FROM account.member WHERE id = $1",
  BOARD: "SELECT FROM article.live_board WHERE id = $1",
};

export function report(context: Context, { kind, targetId, reason }: MutationReportArgs): Promise<string> {
  const reporter = requireMember(context);
  parseId("targetId", targetId);
  requireText("reason", reason, limits.reason);
  return writeAs(context.stores.db, reporter, async (tx) => {
    if ((await tx.query(FIND_TARGET[kind], [targetId])).length === 0) throw notFound("targetId", kind.toLowerCase());
    // The update changes nothing; it makes the report that is open already come back.
    const [row] = await tx.query<{ id: string }>(
      `INSERT INTO moderation.report AS open (id, target_kind, target_id, reporter_id, reason)
       VALUES (core.next_id(), $1, $2, $3, $4)
       ON CONFLICT (target_id, target_kind, reporter_id) WHERE NOT resolved DO UPDATE SET reason = open.reason
       RETURNING id`,
      [kind, targetId, reporter.id, reason],
    );
    return row!.id;
  });
}
