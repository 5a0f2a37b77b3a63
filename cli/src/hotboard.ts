import { insertBoard } from "@hotboard/article";
import type { Log, Settings } from "@hotboard/core";
import { createDomains, type Domains } from "./domains.ts";
import { createLog } from "./log.ts";
import { type Observer, startObserver } from "./observe/index.ts";
import { type OpenOptions, openPlatform, type Platform } from "./platform.ts";

/** An open site: connected and wired, with no part running yet. */
export interface Hotboard extends Platform, AsyncDisposable {
  domains: Domains;
  /** Started by the first part that runs, so that a command such as `status` never takes the metrics port. */
  observer(): Promise<Observer>;
  /** Stops a part before the stores close. Parts stop in the reverse of the order that they were added in. */
  use<Part extends AsyncDisposable>(part: Part): Part;
}

export async function openHotboard(
  settings: Settings,
  log: Log = createLog(settings),
  options: OpenOptions = {},
): Promise<Hotboard> {
  await using opening = new AsyncDisposableStack();
  const platform = await openPlatform(settings, log, opening, options);
  const domains = createDomains(platform);
  for (const domain of domains.all) opening.defer(async () => domain.close?.());
  const stack = opening.move();
  let observer: Promise<Observer> | undefined;
  return {
    ...platform,
    domains,
    observer: () => (observer ??= startObserver({ ...platform, domains }, stack)),
    use: (part) => stack.use(part),
    [Symbol.asyncDispose]: () => stack.disposeAsync(),
  };
}

/** A new site gets the board `general`, once: it does not come back after an admin deletes it. */
export async function seedNewSite({ db }: Platform): Promise<void> {
  if (await db.orm.core.Site.where({ seeded: true }).first()) return;
  await db.transaction(async (tx) => {
    const seeded = await tx.orm.core.Site.where({ seeded: false }).updateAndCount({ seeded: true });
    if (seeded > 0) await insertBoard(tx, { slug: "general", name: "General" });
  });
}
