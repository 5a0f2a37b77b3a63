import type { IncomingMessage } from "node:http";
import { type Gateway, Guests, startGateway } from "@hotboard/gateway";
import {
  createSubgraph,
  type DomainGraph,
  type LocalSubgraph,
  remoteSubgraph,
  startSubgraphHost,
  type Subgraph,
} from "@hotboard/subgraph-kit";
import { startWorkers } from "@hotboard/workers";
import { feedRoute } from "./crawlers/feeds.ts";
import { robotsRoute } from "./crawlers/robots.ts";
import type { Hotboard } from "./hotboard.ts";
import { createWebRoutes } from "./web/routes.ts";

export function graphsOf({ domains }: Pick<Hotboard, "domains">): Map<string, DomainGraph> {
  return new Map(domains.all.flatMap(({ name, graph }) => (graph ? [[name, graph] as const] : [])));
}

export function localSubgraphs(hotboard: Pick<Hotboard, "domains" | "changes" | "log">): LocalSubgraph[] {
  return [...graphsOf(hotboard)].map(([name, graph]) => createSubgraph(name, graph, hotboard));
}

/** The subgraphs named in `inMemory` run in this process; by default, all of them. The rest are called over HTTP. */
export async function runGateway(hotboard: Hotboard, inMemory?: string[]): Promise<Gateway> {
  const { all, account } = hotboard.domains;
  const observer = await hotboard.observer();
  const subgraphs = [...graphsOf(hotboard)].map(([name, graph]) =>
    !inMemory || inMemory.includes(name)
      ? observer.watchSubgraph(createSubgraph(name, graph, hotboard), "local")
      : observer.watchSubgraph(reach(hotboard, name, graph), "remote"),
  );
  const routes = [
    robotsRoute(hotboard.settings),
    feedRoute(hotboard.settings),
    ...all.flatMap((domain) => domain.routes ?? []),
    ...createWebRoutes(hotboard),
  ];
  const { authenticate } = account;
  const gateway = await startGateway({ ...hotboard, subgraphs, routes, authenticate, onRequest: observer.onRequest });
  observer.watchGateway(gateway);
  return hotboard.use(gateway);
}

function reach(hotboard: Hotboard, name: string, graph: DomainGraph): Subgraph {
  const { subgraphUrls } = hotboard.settings;
  const named = subgraphUrls.filter((entry) => entry.name === name);
  const origins = (named.length > 0 ? named : subgraphUrls.filter((entry) => entry.name === null)).map(
    ({ url }) => url,
  );
  if (origins.length === 0)
    throw new Error(`Nothing serves the subgraph ${name}: add it to this command or to HOTBOARD_SUBGRAPH_URLS.`);
  return hotboard.use(remoteSubgraph({ ...hotboard, name, graph, origins }));
}

/** Serves these subgraphs over HTTP; by default, all of them. */
export async function runSubgraphs(hotboard: Hotboard, names?: string[]): Promise<{ url: string } & AsyncDisposable> {
  const observer = await hotboard.observer();
  const subgraphs = localSubgraphs(hotboard)
    .filter(({ name }) => !names || names.includes(name))
    .map((subgraph) => observer.watchSubgraph(subgraph, "local"));
  const { authenticate } = hotboard.domains.account;
  const guests = new Guests(hotboard.settings.trustedProxies);
  const addressOf = (request: IncomingMessage): string => guests.of(request).address;
  return hotboard.use(await startSubgraphHost({ ...hotboard, subgraphs, authenticate, addressOf }));
}

export async function runWorkers(hotboard: Hotboard): Promise<void> {
  const { onBatch, watchSchedule } = await hotboard.observer();
  const domains = hotboard.domains.all.map((domain) => ({
    ...domain,
    schedules: domain.schedules?.map(watchSchedule),
  }));
  hotboard.use(await startWorkers({ ...hotboard, domains, onBatch }));
}
