import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { copyFile, mkdir, writeFile } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { CACHE_DIR } from "../folders.ts";
import { HOTBOARD, inFrontOf, type Server, startServer } from "./process.ts";

/** It is some 500 MB, so it is installed beside the generated sites and not with the project. */
const FOLDER = join(CACHE_DIR, "hive");
const PACKAGES = ["@graphql-hive/gateway", "@graphql-hive/router-runtime", "graphql@16"];
const COMMAND = join(FOLDER, "node_modules", ".bin", "hive-gateway");

/** Hive Gateway in front of `hotboard serve subgraphs workers`. */
export async function startHive(env: Record<string, string>): Promise<Server> {
  await install();
  const subgraphs = await startServer([HOTBOARD, "serve", "subgraphs", "workers"], env);
  const supergraph = execFileSync(process.execPath, [HOTBOARD, "schema", "--supergraph", subgraphs.url]);
  await writeFile(join(FOLDER, "supergraph.graphql"), supergraph);
  await copyFile(join(import.meta.dirname, "hive.config.js"), join(FOLDER, "gateway.config.mjs"));
  const args = [COMMAND, "supergraph", "supergraph.graphql", "--host", "127.0.0.1", "--port", String(await freePort())];
  return inFrontOf(subgraphs, await startServer(args, { CACHE_SECONDS: env.CACHE_SECONDS! }, FOLDER));
}

async function install(): Promise<void> {
  if (existsSync(COMMAND)) return;
  await mkdir(FOLDER, { recursive: true });
  await writeFile(join(FOLDER, "package.json"), '{ "private": true }');
  execFileSync("npm", ["install", "--prefix", FOLDER, "--ignore-scripts", ...PACKAGES], { stdio: ["ignore", 2, 2] });
}

async function freePort(): Promise<number> {
  await using server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  return (server.address() as AddressInfo).port;
}
