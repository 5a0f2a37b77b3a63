import { limits, requireText, tags } from "@hotboard/core";
import { accountGone, appendChange, sqlState } from "@hotboard/prisma";
import { requireMember } from "@hotboard/subgraph-kit";
import type { Context } from "../context.ts";
import type { MutationUpdateProfileArgs } from "../generated/resolvers.ts";
import { nameTaken, requireName } from "../names.ts";
import { USER_COLUMNS, type UserRow } from "../stores/users.ts";

const UNIQUE_VIOLATION = "23505";

export async function updateProfile(context: Context, args: MutationUpdateProfileArgs): Promise<UserRow> {
  const { id } = requireMember(context);
  const renamed = args.name == null ? null : requireName(args.name);
  const bio = args.bio === undefined ? null : requireText("bio", args.bio ?? "", limits.bio);
  try {
    return await context.stores.db.transaction(async (tx) => {
      const [user] = await tx.query<UserRow>(
        `UPDATE account.user
         SET name = coalesce($2, name), name_key = coalesce($3, name_key), bio = nullif(coalesce($4, bio), '')
         WHERE id = $1 RETURNING ${USER_COLUMNS}`,
        [id, renamed?.name, renamed?.nameKey, bio],
      );
      if (!user) throw accountGone();
      appendChange(tx, tags.user(id));
      return user;
    });
  } catch (error) {
    throw renamed && sqlState(error) === UNIQUE_VIOLATION ? nameTaken(renamed.name) : error;
  }
}
