import type { Progress } from "@hotboard/subgraph-kit";
import type { VisibilityOptions } from "../visibility/rows.ts";

/** What a file cannot say about itself. docs/import-export.md describes each. */
export interface ReadOptions extends VisibilityOptions {
  path: string;
  encoding?: string | undefined;
  timeZone?: string | undefined;
  siteTimeZone: string;
  dateFormat?: string;
  /** `title=COLUMN,body=COLUMN` */
  map?: string;
  bodyFormat?: "markdown" | "html" | "text";
  /** Goes on though the blog has a membership plugin whose rules its export lacks. */
  assumePublic?: boolean;
  backslashEscapes?: boolean;
  url?: string;
  progress?: Progress | undefined;
}
