import pLimit from "p-limit";
import { cycle, type Draw } from "./drive.ts";
import { fetchText } from "./request.ts";

const REQUESTS = 2000;

export interface Recording {
  /** The same requests, each with a path of its own. */
  draw: Draw;
  /** By path. */
  answers: Record<string, string>;
}

/** A stretch of a workload with a server's answers, for the floor to give again. */
export async function record(url: string, draw: Draw): Promise<Recording> {
  const requests = Array.from({ length: REQUESTS }, (_, n) => ({ ...draw(), path: `/graphql?${n}` }));
  const answers = await pLimit(16).map(requests, async (request) => [request.path, await fetchText(url, request)]);
  return { draw: cycle(requests), answers: Object.fromEntries(answers) };
}
