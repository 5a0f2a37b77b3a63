import { limits, notFound, requireLine, requireText } from "@hotboard/core";
import { appendAudit, writeAs } from "@hotboard/prisma";
import { requireRole } from "@hotboard/subgraph-kit";
import type { Context } from "../context.ts";
import type { MutationUpdateBoardArgs } from "../generated/resolvers.ts";
import { type BoardRow, toBoardRow } from "../stores/boards.ts";

export function updateBoard(context: Context, args: MutationUpdateBoardArgs): Promise<BoardRow> {
  const admin = requireRole(context, "ADMIN");
  const { slug, name, description, position, postingRole } = args;
  const changes = {
    slug,
    ...(name != null && { name: requireLine("name", name, limits.boardName) }),
    ...(description !== undefined && {
      description: description && requireText("description", description, limits.boardDescription),
    }),
    ...(position != null && { position }),
    ...(postingRole != null && { postingRole }),
  };
  return writeAs(context.stores.db, admin, async (tx) => {
    const updated = await tx.orm.article.Board.where({ slug }).updateFirst(changes);
    if (!updated) throw notFound("slug", "board");
    const board = toBoardRow(updated);
    await appendAudit(tx, { actorId: admin.id, action: "UPDATE_BOARD", targetKind: "BOARD", targetId: board.id });
    return board;
  });
}
