import { millisecondsOf, percentile } from "../report.ts";
import type { BenchSite } from "../site/open.ts";
import { fetchText, type GraphqlRequest } from "./request.ts";

const WARM_UPS = 20;
const SAMPLES = 30;

/** The median time of a request on its own, with every cache of Hotboard's dropped before each. */
export async function uncachedMilliseconds(site: BenchSite, url: string, draw: () => GraphqlRequest): Promise<number> {
  const samples: number[] = [];
  for (let i = 0; i < WARM_UPS + SAMPLES; i++) {
    await site.hotboard.db.query("CALL core.record_change('*')");
    const request = draw();
    samples.push(await millisecondsOf(() => fetchText(url, request)));
  }
  return percentile(samples.slice(WARM_UPS), 0.5);
}
