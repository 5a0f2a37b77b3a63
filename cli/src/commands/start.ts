import { resolve } from "node:path";
import { readSettings } from "@hotboard/core";
import { seedNewSite } from "../hotboard.ts";
import { whenAborted } from "../interrupt.ts";
import { runGateway, runWorkers } from "../parts.ts";
import { withSite } from "../with-site.ts";

export function start({ demo }: { demo?: boolean }): Promise<void> {
  return withSite(
    async (hotboard, interrupt) => {
      await seedNewSite(hotboard);
      await runWorkers(hotboard);
      const { url } = await runGateway(hotboard);
      if (demo) hotboard.use(await (await import("../demo/index.ts")).startDemo(hotboard, url));
      console.log(`Hotboard is ready.\n  Site     ${url}/\n  GraphQL  ${url}/graphql`);
      await whenAborted(interrupt);
    },
    { create: true, server: true, settings: readSettings(demo ? demoEnv() : process.env) },
  );
}

/** The demo has a data folder and servers of its own, whatever the settings point at. */
function demoEnv(): NodeJS.ProcessEnv {
  return {
    // The crowd's writes would scroll the site's address away.
    HOTBOARD_LOG_LEVEL: "warn",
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
