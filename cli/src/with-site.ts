import { readSettings } from "@hotboard/core";
import { type Hotboard, openHotboard } from "./hotboard.ts";
import { listenForInterrupt } from "./interrupt.ts";

/** Opens the site for one command and closes it afterwards, at Ctrl-C too. Long work should heed `interrupt`. */
export async function withSite(
  work: (hotboard: Hotboard, interrupt: AbortSignal) => Promise<void>,
  env: NodeJS.ProcessEnv = process.env,
): Promise<void> {
  const settings = readSettings(env);
  const interrupt = listenForInterrupt();
  await using hotboard = await openHotboard(settings);
  interrupt.throwIfAborted();
  await work(hotboard, interrupt);
}
