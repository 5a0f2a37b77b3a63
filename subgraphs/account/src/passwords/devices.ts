/**
 * A device token proves that its holder once knew an account's password. It opens nothing: it only gives the holder
 * tries of their own, which others' guesses cannot use up. It has one proof for each account that used the device.
 */
import { createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import type { Stores } from "../context.ts";
import { selectPassword, type StoredPassword } from "../stores/passwords.ts";
import type { NewSession } from "../stores/sessions.ts";

const MOST_ACCOUNTS = 8;
/** The device's random name, a mark of the password that it knew, and a signature over both and the account's id. */
const PROOF = /^[\w-]{16}:[\w-]{22}:[\w-]{22}$/;

export interface DeviceSession extends NewSession {
  deviceToken: string;
}

const sign = (secret: string, text: string): string =>
  createHmac("sha256", secret).update(`device ${text}`).digest("base64url").slice(0, 22);

const markOf = (secret: string, { passwordHash }: StoredPassword): string => sign(secret, `password ${passwordHash}`);

/** A token that cannot be read counts as none, or a client could never sign in after the site's secret had changed. */
const proofsIn = (token: string | null): string[] =>
  (token ?? "").split(".", MOST_ACCOUNTS).filter((proof) => PROOF.test(proof));

function isFor(secret: string, { id }: StoredPassword, proof: string): boolean {
  const [name, mark, signature] = proof.split(":");
  return timingSafeEqual(Buffer.from(signature!), Buffer.from(sign(secret, `${id} ${name} ${mark}`)));
}

/** Names the device for counting its tries at this account, or is null if it never signed in to it. */
export function knownDevice(secret: string, stored: StoredPassword, token: string | null): string | null {
  const [name, mark] =
    proofsIn(token)
      .find((proof) => isFor(secret, stored, proof))
      ?.split(":") ?? [];
  if (!name) return null;
  // Whoever knew an earlier password could have collected any number of tokens, so all of those count as one.
  return `${stored.id} ${mark === markOf(secret, stored) ? name : "earlier password"}`;
}

/** Adds the token that this device should keep, in place of the one that it sent. */
export async function rememberDevice(
  { db, site: { secret } }: Stores,
  session: NewSession,
  token: string | null,
): Promise<DeviceSession> {
  const stored = (await selectPassword(db, "id", session.userId)) ?? { id: session.userId, passwordHash: null };
  const others = proofsIn(token).filter((proof) => !isFor(secret, stored, proof));
  const [name, mark] = [randomBytes(12).toString("base64url"), markOf(secret, stored)];
  const proof = `${name}:${mark}:${sign(secret, `${stored.id} ${name} ${mark}`)}`;
  return { ...session, deviceToken: [proof, ...others].slice(0, MOST_ACCOUNTS).join(".") };
}
