import { type Gateway, startGateway } from "@hotboard/gateway";
import { createSubgraph, type LocalSubgraph } from "@hotboard/subgraph-kit";
import { startWorkers } from "@hotboard/workers";
import type { Hotboard } from "./hotboard.ts";
import { createWebRoutes } from "./web/routes.ts";

export function localSubgraphs({ domains, log }: Pick<Hotboard, "domains" | "log">): LocalSubgraph[] {
  return domains.all.flatMap(({ name, graph }) => (graph ? createSubgraph(name, graph, log) : []));
}

export async function runGateway(hotboard: Hotboard): Promise<Gateway> {
  const { all, account } = hotboard.domains;
  const subgraphs = localSubgraphs(hotboard);
  const routes = [...all.flatMap((domain) => domain.routes ?? []), ...createWebRoutes({ ...hotboard, subgraphs })];
  return hotboard.use(await startGateway({ ...hotboard, subgraphs, routes, authenticate: account.authenticate }));
}

export async function runWorkers(hotboard: Hotboard): Promise<void> {
  hotboard.use(await startWorkers({ ...hotboard, domains: hotboard.domains.all }));
}
