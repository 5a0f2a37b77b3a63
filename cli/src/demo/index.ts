import { setTimeout } from "node:timers/promises";
import type { Hotboard } from "../hotboard.ts";
import { createCrowd } from "./crowd.ts";
import { english } from "./english.ts";
import { korean } from "./korean.ts";
import { seed } from "./seed.ts";
import { member } from "./visitor.ts";

const STEP_MS = 200;

/** Fills a demo site on its first start, and keeps simulated readers acting on it through the API at `url`. */
export async function startDemo(hotboard: Hotboard, url: string): Promise<AsyncDisposable> {
  const communities = [english, korean];
  await seed(hotboard, url, communities);
  const circles = await Promise.all(
    communities.map(async (community) => ({
      community,
      members: await Promise.all(community.handles.map((handle) => member(hotboard, url, handle, "MEMBER"))),
    })),
  );

  const step = createCrowd(url, circles);
  const stopping = new AbortController();
  const running = (async () => {
    while (!stopping.signal.aborted) {
      // A real visitor may have deleted or locked what the crowd was reading.
      await step().catch((error) => hotboard.log.debug({ err: error }, "A simulated reader was refused"));
      await setTimeout(STEP_MS);
    }
  })();

  return {
    async [Symbol.asyncDispose]() {
      stopping.abort();
      await running;
    },
  };
}
