import { excludeWriter, writeAs } from "@hotboard/prisma";
import { requireViewer } from "@hotboard/subgraph-kit";
import type { Context } from "../context.ts";
import { isOutsideSession } from "../outside/verify.ts";

export function signOut(context: Context): Promise<boolean> {
  const viewer = requireViewer(context);
  const { id, sessionId, expiresAt } = viewer;
  return writeAs(
    context.stores.db,
    viewer,
    async (tx) => {
      await excludeWriter(tx, id);
      if (isOutsideSession(sessionId!)) {
        await tx.query(
          "INSERT INTO account.revoked_token (id, expires_at) VALUES ($1, to_timestamp($2)) ON CONFLICT DO NOTHING",
          [sessionId, expiresAt / 1000],
        );
      } else {
        await tx.orm.account.Session.where({ id: sessionId! }).deleteAndCount();
      }
      return true;
    },
    { evenIfBanned: true },
  );
}
