import { TZDate } from "@date-fns/tz";
import { limits, requireText } from "@hotboard/core";
import { type Connection, type PageArgs, readPageArgs, requireRole, toConnection } from "@hotboard/subgraph-kit";
import { lookupKey, nameKey } from "@hotboard/text";
import { lightFormat } from "date-fns/lightFormat";
import type { Context } from "./context.ts";
import type { QueryUsersArgs, Site } from "./generated/resolvers.ts";
import { IS_BANNED, USER_COLUMNS, type UserRow } from "./stores/users.ts";

export function describeSite({ stores: { site, settings }, scope }: Context): Site {
  scope.dependOnClock();
  return {
    name: site.name,
    timeZone: site.timeZone,
    today: lightFormat(TZDate.tz(site.timeZone), "yyyy-MM-dd"),
    passwordSignUp: settings.passwordSignUp,
    limits: { ...limits, imagesPerDay: settings.imagesPerDay },
  };
}

export async function userNamed({ stores, scope, user }: Context, name: string): Promise<UserRow | null> {
  const id = await stores.userIds.get(lookupKey(name), scope);
  return id && user.load(id);
}

export async function listUsers(context: Context, args: QueryUsersArgs & PageArgs): Promise<Connection<UserRow>> {
  requireRole(context, "MODERATOR");
  const { before, limit } = readPageArgs("users", args);
  const prefix = nameKey(requireText("namePrefix", args.namePrefix ?? "", { min: 0, max: limits.name.max }));
  const rows = await context.stores.db.transaction(async (tx) => {
    // Which index is right depends on the filters, and on how common the prefix is.
    await tx.query("SET LOCAL plan_cache_mode = force_custom_plan");
    return tx.query<UserRow>(
      `SELECT ${USER_COLUMNS} FROM account.user
       WHERE id < $1 AND ($3 = '' OR starts_with(name_key, $3)) AND ($4::text IS NULL OR role = $4)
         AND ($5::boolean IS NULL OR ${IS_BANNED} = $5)
       ORDER BY id DESC LIMIT $2`,
      [before, limit, prefix, args.role, args.banned],
    );
  });
  return toConnection("users", args, rows, ({ id }) => id);
}
