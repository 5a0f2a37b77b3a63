import { mkdir, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";

/** How the names of Hotboard's own files begin. */
const OWN = [".gitignore", "postgres", "redis", "secret", "servers.lock", "sockets"];

/** Makes the data folder if need be, and keeps its secret and its databases out of any repository around it. */
export async function makeDataFolder(dataDir: string): Promise<void> {
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  const isShared = (await readdir(dataDir)).some((name) => !OWN.some((start) => name.startsWith(start)));
  const patterns = isShared ? OWN.map((start) => `/${start}*\n`) : "*\n";
  // One that is there already is the owner's to keep.
  await writeFile(join(dataDir, ".gitignore"), patterns, { flag: "wx" }).catch(() => {});
}
