import { useEffect, useEffectEvent, useRef } from "react";
import { useLinkedCommentId } from "../app/location.ts";

/** The comment that the address points at. `load` is called once for each, when the screen has `settled`. */
export function useLinkedComment(settled: boolean, load: (id: string) => Promise<void>): string | undefined {
  const linkedId = useLinkedCommentId();
  const followedId = useRef<string>(undefined);
  const follow = useEffectEvent(() => {
    if (!settled || followedId.current === linkedId) return;
    followedId.current = linkedId;
    if (linkedId) void load(linkedId);
  });
  useEffect(() => follow(), [linkedId, settled]);
  return linkedId;
}
