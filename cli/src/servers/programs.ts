import { globSync } from "node:fs";
import { access, constants } from "node:fs/promises";
import { delimiter, join } from "node:path";

// Debian, Red Hat and Homebrew keep PostgreSQL's server programs off PATH, one folder per major version.
const POSTGRES_FOLDERS = [
  "/usr/lib/postgresql/*/bin",
  "/usr/pgsql-*/bin",
  "/opt/homebrew/opt/postgresql@*/bin",
  "/usr/local/opt/postgresql@*/bin",
];

export const pathFolders = (): string[] => (process.env.PATH ?? "").split(delimiter).filter(Boolean);

/** Every executable of that name, in the order of the folders. */
export async function findPrograms(name: string, folders = pathFolders()): Promise<string[]> {
  const found: string[] = [];
  for (const file of folders.map((folder) => join(folder, name))) {
    if (
      await access(file, constants.X_OK).then(
        () => true,
        () => false,
      )
    )
      found.push(file);
  }
  return found;
}

/** Newest first. */
export function findPostgresPrograms(): Promise<string[]> {
  const versioned = globSync(POSTGRES_FOLDERS).toSorted((a, b) => b.localeCompare(a, "en", { numeric: true }));
  return findPrograms("postgres", [...versioned, ...pathFolders()]);
}

export async function findRedisPrograms(): Promise<string[]> {
  return [...(await findPrograms("redis-server")), ...(await findPrograms("valkey-server"))];
}
