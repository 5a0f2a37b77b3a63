import type { Log, Settings } from "@hotboard/core";
import { connectionsAllowed, Database } from "@hotboard/prisma";
import { explain } from "../failure.ts";
import { findSite } from "../find-site.ts";
import { listenForInterrupt, whenAborted } from "../interrupt.ts";
import { createLog } from "../log.ts";
import { openServers } from "../servers/private-servers.ts";
import { Children } from "./children.ts";
import { fitConnections } from "./plan.ts";

/**
 * Runs this command again as several processes on one port, until it is interrupted. This process serves no request,
 * so no request can end it. It holds the private servers and the metrics port, which outlive any one child.
 */
export async function supervise(settings: Settings, onReady: (url: string) => void): Promise<void> {
  if (process.platform !== "linux")
    throw new Error("HOTBOARD_PROCESSES: only Linux spreads one port over several processes.");
  const log = createLog(settings);
  const interrupt = listenForInterrupt();
  const announcement = await findSite(settings, log, { create: true });
  await using servers = await openServers(settings, log);
  const { processes, databasePoolSize } = await plan(settings, servers.databaseUrl, log);
  interrupt.throwIfAborted();

  await using children = new Children(
    processes,
    { ...process.env, HOTBOARD_DATABASE_POOL: String(databasePoolSize) },
    log,
  );
  await using _metrics =
    settings.metricsPort === undefined
      ? null
      : await (await import("./metrics.ts")).serveChildrensMetrics(children, settings.host, settings.metricsPort, log);

  const end = whenAborted(AbortSignal.any([interrupt, children.failed]));
  const url = await Promise.race([children.start(), end]);
  if (url) {
    log.info({ processes, databasePoolSize }, announcement);
    onReady(url);
  }
  await end;
  children.failed.throwIfAborted();
}

async function plan(settings: Settings, url: string, log: Log): Promise<ReturnType<typeof fitConnections>> {
  await using db = new Database({ url, poolSize: 1, log });
  const allowed = await connectionsAllowed(db).catch(explain("Cannot use PostgreSQL at", url));
  const fitted = fitConnections(settings, allowed);
  if (fitted.processes < settings.processes) {
    log.warn(
      `PostgreSQL allows ${allowed} connections, which is enough for ${fitted.processes} of the ${settings.processes} processes.`,
    );
  }
  return fitted;
}
