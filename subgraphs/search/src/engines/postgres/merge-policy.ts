import { MOST_DOCUMENTS } from "./postings.ts";
import type { Segment } from "./segments.ts";

/** Bounds the time that one merge takes, however long the posts are. */
const MOST_BYTES = 96 * 2 ** 20;
/** Segments are merged with others of about their size, so a document is rewritten only a few times. */
const TIER_RATIO = 16;
const SMALL_SEGMENTS_PER_TIER = 4;
const NEARLY_FULL = 0.85;

/** How much of a full segment its living documents would take. */
const fullness = ({ documents, dead, bytes }: Segment): number =>
  (1 - dead / documents) * Math.max(documents / MOST_DOCUMENTS, bytes / MOST_BYTES);

const tierOf = (segment: Segment): number => Math.floor(Math.log(1 / fullness(segment)) / Math.log(TIER_RATIO));

/** As many neighbours as fit in one segment, from the oldest on. */
function oldestThatFit(segments: Segment[]): Segment[] {
  let total = 0;
  return segments.toReversed().filter((segment) => (total += fullness(segment)) <= 1);
}

/** Which segments to make one of next, if any. They must come newest first. */
export function chooseMerge(segments: Segment[]): Segment[] {
  const emptied = segments.filter(({ documents, dead }) => dead === documents);
  if (emptied.length > 0) return emptied;

  const tiers = Map.groupBy(
    segments.filter((segment) => fullness(segment) < 0.5),
    tierOf,
  );
  for (const [tier, members] of [...tiers].toSorted(([a], [b]) => b - a)) {
    const total = members.reduce((sum, segment) => sum + fullness(segment), 0);
    if (tier === 0 ? total >= NEARLY_FULL : members.length >= SMALL_SEGMENTS_PER_TIER) return oldestThatFit(members);
  }
  return segments.filter(({ documents, dead }) => dead > documents / 2).slice(0, 1);
}
