import { useLayoutEffect, useRef } from "react";
import { currentVisitId, readVisit, stampVisit, updateVisit, useVisitId } from "./visit.ts";

let isFirstScreen = true;

/** Once a screen is `ready`: a new visit starts at the top or at its anchor, and a revisit where it was left. */
export function useScrollPosition(ready: boolean): void {
  const visitId = useVisitId();
  const wasShown = useRef(false);
  useLayoutEffect(() => {
    if (!ready) return;
    const withinScreen = wasShown.current;
    wasShown.current = true;
    if (visitId === undefined) return startVisit(withinScreen);
    isFirstScreen = false;
    return keepPlace(visitId);
  }, [ready, visitId]);
}

function startVisit(withinScreen: boolean): void {
  if (!(withinScreen && location.hash)) scrollTo(0, 0);
  // As after a page load, the keyboard and screen readers go on from the new content.
  const main = document.querySelector("main")!;
  if (!isFirstScreen && !main.contains(document.activeElement)) main.focus({ preventScroll: true });
  stampVisit();
}

/**
 * The place may not be there yet: its rows or its comment are on their way, or an image above it is. So this goes there
 * again whenever the page changes, until the reader takes over. From then on it records where they are.
 */
function keepPlace(visitId: number): () => void {
  const left = readVisit(visitId).scrollY ?? (location.hash ? undefined : 0);
  const main = document.querySelector("main")!;
  const observers = [new ResizeObserver(seek), new MutationObserver(seek)];
  let soughtY: number | undefined;

  function seek(): void {
    if (left === undefined) document.getElementById(location.hash.slice(1))?.scrollIntoView({ block: "nearest" });
    else scrollTo(0, left);
    soughtY = scrollY;
    // From here the browser's scroll anchoring does better, since it follows a row that new ones push down.
    if (left !== undefined && scrollY >= left - 1) stopSeeking();
  }

  function stopSeeking(): void {
    soughtY = undefined;
    for (const observer of observers) observer.disconnect();
  }

  function record(): void {
    if (visitId !== currentVisitId() || scrollY === soughtY) return;
    stopSeeking();
    updateVisit(visitId, { scrollY });
  }

  const listening = new AbortController();
  addEventListener("scroll", record, { signal: listening.signal });
  for (const input of ["pointerdown", "keydown"]) addEventListener(input, stopSeeking, { signal: listening.signal });
  for (const observer of observers) observer.observe(main, { childList: true, subtree: true });
  seek();

  return () => {
    stopSeeking();
    listening.abort();
  };
}
