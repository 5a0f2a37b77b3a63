import { type Log, readSettings, type Settings } from "@hotboard/core";
import { describeSite, siteExists } from "./find-site.ts";
import { type Hotboard, openHotboard } from "./hotboard.ts";
import { listenForInterrupt } from "./interrupt.ts";
import { createLog } from "./log.ts";

export interface SiteOptions {
  /** Whether the command may make a site where there is none. */
  create?: boolean;
  /** A server says which site it opened in its log, and other commands in a plain line. */
  server?: boolean;
  settings?: Settings;
}

let announced = false;

/** Opens the site for one command and closes it afterwards, at Ctrl-C too. Long work should heed `interrupt`. */
export async function withSite(
  work: (hotboard: Hotboard, interrupt: AbortSignal) => Promise<void>,
  { create = false, server = false, settings = readSettings(process.env) }: SiteOptions = {},
): Promise<void> {
  const log = createLog(settings);
  const interrupt = listenForInterrupt();
  const existed = await siteExists(settings, log);
  if (!existed && !create) {
    const remedy = settings.databaseUrl ? "Check DATABASE_URL" : "Set HOTBOARD_DATA_DIR or DATABASE_URL to yours";
    throw new Error(`There is no site in ${describeSite(settings)}. ${remedy}, or make one with \`hotboard start\`.`);
  }

  await using hotboard = await openHotboard(settings, log, interrupt);
  announce(`${existed ? "Opened the" : "Made a new"} site in ${describeSite(settings)}.`, log, server);
  interrupt.throwIfAborted();
  await work(hotboard, AbortSignal.any([interrupt, hotboard.siteIdLost]));
  hotboard.siteIdLost.throwIfAborted();
}

function announce(line: string, log: Log, server: boolean): void {
  if (announced || !log.isLevelEnabled("info")) return;
  announced = true;
  if (server) log.info(line);
  else console.error(line);
}
