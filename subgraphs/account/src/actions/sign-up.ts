import { forbidden, type Role, type UserId } from "@hotboard/core";
import { type Database, writeAs } from "@hotboard/prisma";
import type { Context } from "../context.ts";
import { nameTaken, requireMemberName, requireName } from "../names.ts";
import { hashPassword } from "../passwords/hashing.ts";
import { fillSkeletons } from "../stores/names.ts";
import { insertSession, type NewSession } from "../stores/sessions.ts";
import { insertUsers } from "../stores/users.ts";

export interface NewUser {
  name: string;
  /** Null makes an account that cannot sign in with a password. */
  password: string | null;
  role?: Role;
}

export async function addUser(db: Database, { name, password, role = "MEMBER" }: NewUser): Promise<UserId> {
  const checked = requireName(name);
  const passwordHash = password === null ? null : await hashPassword("password", password);
  await fillSkeletons(db);
  const [id] = await writeAs(db, null, (tx) => insertUsers(tx, [{ ...checked, role, passwordHash }]));
  if (!id) throw nameTaken(checked.name);
  return id;
}

export async function signUp({ stores }: Context, name: string, password: string): Promise<NewSession> {
  const { db, settings } = stores;
  if (!settings.passwordSignUp)
    throw forbidden("This site does not take sign-ups with a password.", { reason: "SIGN_UP_CLOSED" });
  requireMemberName(name);
  return insertSession(db, await addUser(db, { name, password }), settings.sessionSeconds);
}
