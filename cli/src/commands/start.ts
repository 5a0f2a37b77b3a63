import { resolve } from "node:path";
import { readSettings, type Settings } from "@hotboard/core";
import { describeFailure } from "../failure.ts";
import { whenAborted } from "../interrupt.ts";
import { linkToSupervisor, type SupervisorLink } from "../processes/supervisor-link.ts";

export async function start({ demo = false }: { demo?: boolean }): Promise<void> {
  const settings = readSettings(demo ? demoEnv() : process.env);
  using supervisor = linkToSupervisor();
  if (supervisor) {
    // The supervisor prints what concerns the whole command, once.
    const onReady = (url: string): unknown => supervisor.send({ type: "ready", url });
    await runEveryPart(settings, demo && supervisor.number === 1, onReady, supervisor).catch(async (error) => {
      await supervisor.send({ type: "failed", reason: describeFailure(error) });
      process.exitCode = 1;
    });
  } else if (settings.processes > 1) {
    await (await import("../processes/supervise.ts")).supervise(settings, printUrls);
  } else {
    await runEveryPart(settings, demo, printUrls);
  }
}

async function runEveryPart(
  settings: Settings,
  withCrowd: boolean,
  onReady: (url: string) => unknown,
  supervisor?: SupervisorLink,
): Promise<void> {
  // A supervisor loads none of this.
  const [{ withSite }, { seedNewSite }, { runGateway, runWorkers }] = await Promise.all([
    import("../with-site.ts"),
    import("../hotboard.ts"),
    import("../parts.ts"),
  ]);
  await withSite(
    async (hotboard, interrupt) => {
      await seedNewSite(hotboard);
      await runWorkers(hotboard);
      const { url } = await runGateway(hotboard);
      if (withCrowd) hotboard.use(await (await import("../demo/index.ts")).startDemo(hotboard, url));
      onReady(url);
      await whenAborted(interrupt);
    },
    { create: true, server: true, settings, supervisor },
  );
}

function printUrls(url: string): void {
  console.log(`Hotboard is ready.\n  Site     ${url}/\n  GraphQL  ${url}/graphql`);
}

/** The demo has a data folder and servers of its own, whatever the settings point at. */
function demoEnv(): NodeJS.ProcessEnv {
  return {
    // The crowd's writes would scroll the site's address away.
    HOTBOARD_LOG_LEVEL: "warn",
    HOTBOARD_PROCESSES: "1",
    ...process.env,
    HOTBOARD_DATA_DIR: `${resolve(readSettings(process.env).dataDir)}-demo`,
    DATABASE_URL: undefined,
    DATABASE_REPLICA_URL: undefined,
    REDIS_URL: undefined,
    OPENSEARCH_URL: undefined,
    HOTBOARD_SECRET: undefined,
    // Each simulated reader names an address of its own, which the default believes.
    HOTBOARD_TRUSTED_PROXIES: undefined,
  };
}
