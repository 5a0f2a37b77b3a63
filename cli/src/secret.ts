import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { link, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { makeDataFolder } from "./data-folder.ts";

/** The secret in the data folder, made on first use. */
export async function readOrCreateSecret(dataDir: string): Promise<string> {
  const file = join(dataDir, "secret");
  if (!existsSync(file)) await createSecret(dataDir, file);
  return (await readFile(file, "utf8")).trim();
}

async function createSecret(dataDir: string, file: string): Promise<void> {
  await makeDataFolder(dataDir);
  // Linking fails if the file exists, so commands that start together agree on one whole secret.
  const draft = `${file}.${randomBytes(4).toString("hex")}`;
  await writeFile(draft, randomBytes(32).toString("base64url"), { mode: 0o600, flush: true });
  try {
    await link(draft, file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  } finally {
    await rm(draft);
  }
}
