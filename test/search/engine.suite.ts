import { describeArchive } from "./archive.suite.ts";
import { describeIndexing } from "./indexing.suite.ts";
import { describeKorean } from "./korean.suite.ts";
import { describeMatching } from "./matching.suite.ts";
import { describePaging } from "./paging.suite.ts";

/** What every engine must pass, on a site without workers. */
export function describeEngine(site) {
  describeMatching(site);
  describeKorean(site);
  describePaging(site);
  describeIndexing(site);
  describeArchive(site);
}
