import { setTimeout as sleep } from "node:timers/promises";
import { Connection } from "./connection.ts";
import type { GraphqlRequest } from "./request.ts";
import { type LoadResult, Tally } from "./tally.ts";

export const CONNECTIONS = 64;
/** How long the requests that are under way when a load ends may still take. */
const PATIENCE_MS = 20_000;
/** A server hangs up on a new connection that says nothing for 10 s. */
const FIRST_REQUEST_WITHIN_MS = 6000;

/** Called for each request as it is sent. */
export type Draw = () => GraphqlRequest;

export function cycle(requests: GraphqlRequest[]): Draw {
  let sent = 0;
  return () => requests[sent++ % requests.length]!;
}

export interface Load {
  url: string;
  draw: Draw;
  /** Text that every correct response holds. */
  marker: string;
  seconds: number;
  connections?: number;
}

/** The gaps between independent arrivals. */
const randomGap = (mean: number): number => -mean * Math.log(1 - Math.random());

/** Each connection sends when it has been answered: at once, or after a pause of `thinkMs` on average. */
export function closedLoop(load: Load, thinkMs = 0): Promise<LoadResult> {
  return withConnections(load, (connections, tally) =>
    Promise.all(
      connections.map(async (connection) => {
        let pause = randomGap(thinkMs) % FIRST_REQUEST_WITHIN_MS;
        for (; performance.now() + pause < tally.endsAt; pause = randomGap(thinkMs)) {
          if (pause > 0) await sleep(pause);
          const startedAt = performance.now();
          tally.add(await connection.send(load.draw()), startedAt);
        }
      }),
    ),
  );
}

/**
 * Requests arrive at random, `perSecond` on average, however slow the server is. One that finds every connection busy
 * waits for one, and its time counts from its arrival. Those that still wait at the end are not sent.
 */
export function openLoop(load: Load, perSecond: number): Promise<LoadResult & { unsent: number }> {
  const arrivals: number[] = [];
  let sent = 0;
  return withConnections(load, async (connections, tally) => {
    const idle = [...connections];
    const busy = new Set<Promise<void>>();
    async function serve(connection: Connection): Promise<void> {
      while (sent < arrivals.length && performance.now() < tally.endsAt) {
        const arrivedAt = arrivals[sent++]!;
        tally.add(await connection.send(load.draw()), arrivedAt);
      }
      idle.push(connection);
    }
    for (let next = performance.now(); performance.now() < tally.endsAt; await sleep(1)) {
      for (const now = performance.now(); next <= now; next += randomGap(1000 / perSecond)) arrivals.push(next);
      for (const connection of idle.splice(0, arrivals.length - sent)) {
        const serving: Promise<void> = serve(connection).then(() => void busy.delete(serving));
        busy.add(serving);
      }
    }
    await Promise.all(busy);
  }).then((result) => ({ ...result, unsent: arrivals.length - sent }));
}

/** Connections are opened beforehand, as a proxy's would be. */
async function withConnections(
  { url, marker, seconds, connections: count = CONNECTIONS }: Load,
  drive: (connections: Connection[], tally: Tally) => Promise<unknown>,
): Promise<LoadResult> {
  using stack = new DisposableStack();
  const connections = Array.from({ length: count }, () => stack.use(new Connection(url, marker)));
  for (const connection of connections) await connection.open();
  const tally = new Tally(seconds);
  stack.use(setTimeout(() => stack.dispose(), seconds * 1000 + PATIENCE_MS));
  await drive(connections, tally);
  return tally.result();
}
