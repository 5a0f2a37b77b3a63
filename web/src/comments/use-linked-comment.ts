import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import { useLinkedCommentId } from "../app/location.ts";

/** The comment that the address points at. If it comes to point outside the `loaded` ones, fetches that page and goes there. */
export function useLinkedComment(
  loaded: { id: string }[] | undefined,
  loadAround: (id: string) => Promise<void>,
): string | undefined {
  const linkedId = useLinkedCommentId();
  const isLoaded = loaded?.some(({ id }) => id === linkedId) ?? false;
  const [awaitedId, setAwaitedId] = useState<string>();

  // The screen's own query has asked for the first.
  const followedId = useRef(linkedId);
  const follow = useEffectEvent(() => {
    if (followedId.current === linkedId) return;
    followedId.current = linkedId;
    const missingId = isLoaded ? undefined : linkedId;
    setAwaitedId(missingId);
    if (missingId) void loadAround(missingId);
  });
  useEffect(() => follow(), [linkedId]);

  const arrived = isLoaded && awaitedId === linkedId;
  useLayoutEffect(() => {
    if (arrived) document.getElementById(`comment-${awaitedId}`)?.scrollIntoView({ block: "nearest" });
  }, [arrived, awaitedId]);

  return linkedId;
}
