import { readSettings } from "@hotboard/core";
import { seedNewSite } from "../hotboard.ts";
import { whenAborted } from "../interrupt.ts";
import { graphsOf, runGateway, runSubgraphs, runWorkers } from "../parts.ts";
import { withSite } from "../with-site.ts";

export function serve(parts: string[]): Promise<void> {
  if (!readSettings(process.env).secret) {
    throw new Error("Parts that run apart need the same HOTBOARD_SECRET. Make one with: openssl rand -hex 32");
  }
  return withSite(
    async (hotboard, interrupt) => {
      const everySubgraph = [...graphsOf(hotboard).keys()];
      const known = ["gateway", "workers", "subgraphs", ...everySubgraph];
      const named = hotboard.settings.subgraphUrls.flatMap(({ name }) => name ?? []);
      const unknown = [...parts, ...named].find((part) => !known.includes(part));
      if (unknown) throw new Error(`There is no part "${unknown}". The parts are ${known.join(", ")}.`);
      const subgraphs = everySubgraph.filter((name) => parts.includes(name) || parts.includes("subgraphs"));

      await seedNewSite(hotboard);
      const lines = ["Hotboard is ready."];
      if (parts.includes("workers")) await runWorkers(hotboard);
      if (parts.includes("gateway")) {
        lines.push(`  GraphQL  ${(await runGateway(hotboard, subgraphs)).url}/graphql`);
      } else if (subgraphs.length > 0) {
        const { url } = await runSubgraphs(hotboard, subgraphs);
        lines.push(...subgraphs.map((name) => `  Subgraph  ${url}/${name}`));
      }
      console.log(lines.join("\n"));
      await whenAborted(interrupt);
    },
    { create: true, server: true },
  );
}
