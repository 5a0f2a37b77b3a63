import type { Hotboard } from "../hotboard.ts";

/** Fills a demo site on its first start, and keeps simulated readers acting on it through the API at `url`. */
export async function startDemo(_hotboard: Hotboard, _url: string): Promise<AsyncDisposable> {
  throw new Error("The demo is not built yet.");
}
