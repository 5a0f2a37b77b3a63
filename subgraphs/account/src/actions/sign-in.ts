import { HotboardError } from "@hotboard/core";
import { writeAs } from "@hotboard/prisma";
import { lookupKey } from "@hotboard/text";
import type { Context } from "../context.ts";
import { isRightPassword } from "../passwords/confirm.ts";
import { knownDevice } from "../passwords/devices.ts";
import { lockWithPassword, selectPassword } from "../stores/passwords.ts";
import { insertSession, type NewSession } from "../stores/sessions.ts";

const refusal = (): HotboardError => new HotboardError("UNAUTHENTICATED", "The name or the password is wrong.");

/** A banned user may sign in: they can still read, and delete their account. */
export async function signIn(
  { stores, address }: Context,
  name: string,
  password: string,
  deviceToken: string | null,
): Promise<NewSession> {
  const { db, settings, site } = stores;
  const key = lookupKey(name);
  const stored = await selectPassword(db, "name_key", key);
  const guesser = {
    account: `name:${key}`,
    device: stored ? knownDevice(site.secret, stored, deviceToken) : null,
    address,
  };
  const right = await isRightPassword(stores, { field: "password", password, ...guesser }, stored);
  if (!stored || !right) throw refusal();
  return writeAs(db, null, async (tx) => {
    if (!(await lockWithPassword(tx, stored))) throw refusal();
    return insertSession(tx, stored.id, settings.sessionSeconds);
  });
}
