import { randomBytes } from "node:crypto";
import { readdir, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { Transaction } from "@hotboard/prisma";

/** The file that a draft is to become, the site that writes it, and its token. Version 0.1.0 named no site. */
const DRAFT = /^(.*)\.(?:([\da-f]+)-)?([\da-f]{8})\.partial$/s;

/**
 * Names the file that an export is written to until it is whole, and removes the drafts of this site's exports that
 * were killed. A draft is in use for as long as its transaction holds the lock on its token.
 */
export async function reserveDraft(tx: Transaction, path: string, siteId: string): Promise<string> {
  const folder = dirname(path);
  for (const name of await readdir(folder).catch(() => [])) {
    const [, target, site, token] = DRAFT.exec(name) ?? [];
    const isOurs = site ? site === siteId : target === basename(path);
    // Another user's cannot be removed, which is no reason to go without a backup.
    if (isOurs && (await lock(tx, token!))) await rm(join(folder, name)).catch(() => {});
  }
  const token = randomBytes(4).toString("hex");
  await lock(tx, token);
  return `${path}.${siteId}-${token}.partial`;
}

async function lock(tx: Transaction, token: string): Promise<boolean> {
  const locked = await tx.query("SELECT WHERE pg_try_advisory_xact_lock(hashtextextended($1, 0))", [`export ${token}`]);
  return locked.length > 0;
}
