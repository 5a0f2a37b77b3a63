import { limits, requireText, tags } from "@hotboard/core";
import { appendChange, sqlState, writeAs } from "@hotboard/prisma";
import { requireMember } from "@hotboard/subgraph-kit";
import type { Context } from "../context.ts";
import type { MutationUpdateProfileArgs } from "../generated/resolvers.ts";
import { nameTaken, requireName } from "../names.ts";
import { USER_COLUMNS, type UserRow } from "../stores/users.ts";

const UNIQUE_VIOLATION = "23505";

export async function updateProfile(context: Context, args: MutationUpdateProfileArgs): Promise<UserRow> {
  const member = requireMember(context);
  const renamed = args.name == null ? null : requireName(args.name);
  const bio = args.bio === undefined ? null : requireText("bio", args.bio ?? "", limits.bio);
  try {
    return await writeAs(context.stores.db, member, async (tx) => {
      const [user] = await tx.query<UserRow>(
        `UPDATE account.user
         SET name = coalesce($2, name), name_key = coalesce($3, name_key), bio = nullif(coalesce($4, bio), '')
         WHERE id = $1 RETURNING ${USER_COLUMNS}`,
        [member.id, renamed?.name, renamed?.nameKey, bio],
      );
      appendChange(tx, tags.user(member.id));
      return user!;
    });
  } catch (error) {
    throw renamed && sqlState(error) === UNIQUE_VIOLATION ? nameTaken(renamed.name) : error;
  }
}
