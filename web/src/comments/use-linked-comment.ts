import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import { useLinkedCommentId } from "../app/location.ts";

/** The comment that the address points at. When it turns to one that is not `shown`, asks for it and then goes there. */
export function useLinkedComment(
  shown: { id: string }[] | undefined,
  load: (id: string) => Promise<void>,
): string | undefined {
  const linkedId = useLinkedCommentId();
  const isShown = shown?.some(({ id }) => id === linkedId) ?? false;
  const [awaitedId, setAwaitedId] = useState<string>();

  // The screen's own query has asked for the first.
  const followedId = useRef(linkedId);
  const follow = useEffectEvent(() => {
    if (followedId.current === linkedId) return;
    followedId.current = linkedId;
    const missingId = isShown ? undefined : linkedId;
    setAwaitedId(missingId);
    if (missingId) void load(missingId);
  });
  useEffect(() => follow(), [linkedId]);

  const arrived = isShown && awaitedId === linkedId;
  useLayoutEffect(() => {
    if (arrived) document.getElementById(`comment-${awaitedId}`)?.scrollIntoView({ block: "nearest" });
  }, [arrived, awaitedId]);

  return linkedId;
}
