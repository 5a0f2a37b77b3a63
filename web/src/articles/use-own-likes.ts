import { useEffect, useEffectEvent, useRef, useState } from "react";
import { useShell } from "../app/shell.ts";

const FIRST_PAUSE_MS = 500;

export interface Likeable {
  __typename: "Article" | "Comment";
  id: string;
  likeCount: number | null;
  viewerHasLiked: boolean | null;
}

/**
 * Pushes are shared by all readers, so they bring a new count but not whose like it was. It may be the viewer's own,
 * from another tab or device, so `refetch` asks. A popular post's count never rests: each check waits twice as long as
 * the last, unless the viewer comes back to this tab. `unsure` asks at the start too.
 */
export function useOwnLikes(targets: Likeable[], refetch: () => Promise<unknown>, unsure: boolean): void {
  const { me } = useShell();
  // A like made here changes both sides of the difference.
  const othersLikes = targets
    .map(({ id, likeCount, viewerHasLiked }) => [id, (likeCount ?? 0) - Number(viewerHasLiked)])
    .filter(([, count]) => count !== 0)
    .join();
  const [checked, setChecked] = useState(unsure ? null : othersLikes);
  const pauseMs = useRef(0);
  const check = useEffectEvent(() => {
    setChecked(othersLikes);
    refetch().catch(() => {});
  });

  const due = me != null && checked !== othersLikes;
  useEffect(() => {
    if (!due) return;
    const timer = setTimeout(() => {
      pauseMs.current = Math.max(FIRST_PAUSE_MS, 2 * pauseMs.current);
      check();
    }, pauseMs.current);
    const onFocus = (): void => check();
    addEventListener("focus", onFocus);
    return () => {
      clearTimeout(timer);
      removeEventListener("focus", onFocus);
    };
  }, [due, checked]);
}
