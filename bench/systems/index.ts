import { join } from "node:path";
import { startHive } from "./hive.ts";
import { HOTBOARD, inFrontOf, type Server, startServer } from "./process.ts";

type Env = Record<string, string>;

export const startHotboard = (env: Env): Promise<Server> => startServer([HOTBOARD, "start"], env);

export async function startStock(env: Env): Promise<Server> {
  const subgraphs = await startServer([join(import.meta.dirname, "stock-subgraphs.ts")], env);
  const gatewayEnv = { ...env, SUBGRAPHS: subgraphs.url };
  return inFrontOf(subgraphs, await startServer([join(import.meta.dirname, "stock-gateway.ts")], gatewayEnv));
}

/** Answers every request with the same text. */
export const startFloor = (body: string): Promise<Server> =>
  startServer([join(import.meta.dirname, "floor.ts")], { BODY: body });

export const SYSTEMS = { Hotboard: startHotboard, Hive: startHive, Stock: startStock } as const;
