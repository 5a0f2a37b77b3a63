import { limits, requireText, type Viewer } from "@hotboard/core";
import { sqlState, type Transaction, writeAs } from "@hotboard/prisma";
import { requireMember } from "@hotboard/subgraph-kit";
import type { Context } from "../context.ts";
import type { MutationUpdateProfileArgs } from "../generated/resolvers.ts";
import { nameTaken, requireMemberName, requireName } from "../names.ts";
import { fillSkeletons, withoutLookAlikes } from "../stores/names.ts";
import { USER_COLUMNS, type UserRow } from "../stores/users.ts";

const UNIQUE_VIOLATION = "23505";

export async function updateProfile(context: Context, args: MutationUpdateProfileArgs): Promise<UserRow> {
  const member = requireMember(context);
  const { db } = context.stores;
  const bio = args.bio === undefined ? null : requireText("bio", args.bio ?? "", limits.bio);
  if (args.name != null) await fillSkeletons(db);
  return writeAs(db, member, async (tx) => {
    const [user] = await tx.query<UserRow>(
      `UPDATE account.user SET bio = nullif(coalesce($2, bio), '') WHERE id = $1 RETURNING ${USER_COLUMNS}`,
      [member.id, bio],
    );
    // A form sends the name back with the bio, and a name from before a rule may break that rule.
    if (args.name == null || args.name === user!.name) return user!;
    return { ...user!, name: await rename(tx, member, args.name) };
  });
}

async function rename(tx: Transaction, { id, role }: Viewer, wanted: string): Promise<string> {
  const checked = (role === "ADMIN" ? requireName : requireMemberName)(wanted);
  const { name, nameKey, nameSkeleton, keySkeleton } = checked;
  if ((await withoutLookAlikes(tx, [checked], id)).length === 0) throw nameTaken(name);
  try {
    await tx.query(
      "UPDATE account.user SET name = $2, name_key = $3, name_skeleton = $4, key_skeleton = $5, exemption = 0 WHERE id = $1",
      [id, name, nameKey, nameSkeleton, keySkeleton],
    );
  } catch (error) {
    throw sqlState(error) === UNIQUE_VIOLATION ? nameTaken(name) : error;
  }
  return name;
}
