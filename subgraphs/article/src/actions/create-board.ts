import { badInput, conflict, limits, quote, requireLine, requireText } from "@hotboard/core";
import { appendAudit, type Transaction, writeAs } from "@hotboard/prisma";
import { requireRole } from "@hotboard/subgraph-kit";
import type { Context } from "../context.ts";
import type { MutationCreateBoardArgs } from "../generated/resolvers.ts";
import type { BoardRow } from "../stores/boards.ts";
import { recutRanges } from "../stores/page-ranges.ts";

export function createBoard(context: Context, args: MutationCreateBoardArgs): Promise<BoardRow> {
  const admin = requireRole(context, "ADMIN");
  return writeAs(context.stores.db, admin, async (tx) => {
    const board = await insertBoard(tx, args);
    if (!board) throw conflict("slug", `There is already a board ${quote(args.slug)}.`, { reason: "SLUG_TAKEN" });
    await appendAudit(tx, { actorId: admin.id, action: "CREATE_BOARD", targetKind: "BOARD", targetId: board.id });
    return board;
  });
}

/** Adds a board after the others. Null if the slug is taken. */
export async function insertBoard(
  tx: Transaction,
  { slug, name, description }: MutationCreateBoardArgs,
): Promise<BoardRow | null> {
  const [board] = await tx.query<BoardRow>(
    `INSERT INTO article.board (id, slug, name, description, position)
     SELECT core.next_id(), $1, $2, $3, least(coalesce(max(position::bigint) + 1, 0), 2147483647) FROM article.board
     ON CONFLICT (slug) DO NOTHING
     RETURNING id, slug, name, description, position, posting_role AS "postingRole"`,
    [
      requireSlug(slug),
      requireLine("name", name, limits.boardName),
      description == null ? null : requireText("description", description, limits.boardDescription),
    ],
  );
  if (!board) return null;
  await recutRanges(tx, board.id);
  return board;
}

function requireSlug(slug: string): string {
  requireText("slug", slug, limits.boardSlug);
  if (/^[a-z\d가-힣][a-z\d가-힣._-]*$/.test(slug)) return slug;
  throw badInput(
    "slug",
    `A slug takes lower-case letters, Hangul, digits, ".", "_" and "-"; received ${quote(slug)}.`,
    { reason: "SLUG_INVALID" },
  );
}
