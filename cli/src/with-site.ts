import { type Log, readSettings, type Settings } from "@hotboard/core";
import { findSite } from "./find-site.ts";
import { type Hotboard, openHotboard } from "./hotboard.ts";
import { listenForInterrupt } from "./interrupt.ts";
import { createLog } from "./log.ts";
import type { SupervisorLink } from "./processes/supervisor-link.ts";

export interface SiteOptions {
  /** Whether the command may make a site where there is none. */
  create?: boolean;
  /** A server says which site it opened in its log, and other commands in a plain line. */
  server?: boolean;
  settings?: Settings;
  /** For one of several processes. Its supervisor finds the site, and says when to stop. */
  supervisor?: SupervisorLink | undefined;
}

let announced = false;

/** Opens the site for one command and closes it afterwards, at Ctrl-C too. Long work should heed `interrupt`. */
export async function withSite(
  work: (hotboard: Hotboard, interrupt: AbortSignal) => Promise<void>,
  { create = false, server = false, settings = readSettings(process.env), supervisor }: SiteOptions = {},
): Promise<void> {
  const log = createLog(settings);
  const interrupt = AbortSignal.any([listenForInterrupt(), ...(supervisor ? [supervisor.closed] : [])]);
  const announcement = supervisor ? undefined : await findSite(settings, log, { create });
  await using hotboard = await openHotboard(settings, log, { interrupt, supervisor });
  if (announcement) announce(announcement, log, server);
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
