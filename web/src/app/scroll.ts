import { useLayoutEffect } from "react";
import { useLocationProperty } from "wouter/use-browser-location";

// The browser would restore a position before the screen has the content to reach it.
history.scrollRestoration = "manual";

/** A history entry is stamped when its screen is first shown, and keeps the stamp through Back and reloads. */
const currentEntry = (): number | undefined => history.state?.entry;

export const isRevisit = (): boolean => currentEntry() !== undefined;

const positions = new Map<number, number>();
let shownEntry: number | undefined;
let shownPath: string | undefined;

addEventListener("scroll", () => {
  if (shownEntry !== undefined && shownEntry === currentEntry()) positions.set(shownEntry, scrollY);
});
addEventListener("beforeunload", () => history.replaceState({ ...history.state, scrollY }, ""));

/** Once a screen is `ready`: a new visit starts at the top or at its anchor, and a revisit where it was left. */
export function useScrollPosition(ready: boolean): void {
  const entry = useLocationProperty(() => currentEntry() ?? 0);
  useLayoutEffect(() => {
    if (!ready) return;
    if (entry) {
      if (entry !== shownEntry) scrollTo(0, positions.get(entry) ?? history.state?.scrollY ?? 0);
    } else {
      startVisit();
    }
    shownEntry = currentEntry();
    shownPath = location.pathname;
    return () => void (shownEntry = undefined);
  }, [ready, entry]);
}

function startVisit(): void {
  const anchor = document.getElementById(location.hash.slice(1));
  if (anchor) anchor.scrollIntoView({ block: "nearest" });
  // An anchor within the same screen is still on its way, and the screen goes there when it comes.
  else if (!location.hash || location.pathname !== shownPath) scrollTo(0, 0);

  // As after a page load, the keyboard and screen readers go on from the new content.
  const main = document.querySelector("main");
  if (positions.size > 0 && !main?.contains(document.activeElement)) main?.focus({ preventScroll: true });

  const entry = Math.random();
  positions.set(entry, scrollY);
  history.replaceState({ entry }, "");
}
