import { type RefObject, useLayoutEffect, useRef } from "react";

const GLIDE = { duration: 600, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };

/** Whenever `order` changes, slides each row of the list from where it was, and fades new rows in. */
export function useGlide(order: unknown): RefObject<HTMLOListElement | null> {
  const list = useRef<HTMLOListElement>(null);
  const places = useRef<Map<Element, number>>(null);

  useLayoutEffect(() => {
    const rows = [...(list.current?.children ?? [])] as HTMLElement[];
    const before = places.current;
    places.current = new Map(rows.map((row) => [row, row.offsetTop]));
    if (!before || matchMedia("(prefers-reduced-motion: reduce)").matches) return;

    for (const row of rows) {
      const from = before.get(row);
      if (from === row.offsetTop) continue;
      if (from === undefined) {
        row.animate({ opacity: [0, 1] }, GLIDE);
        continue;
      }
      // Added to any glide still under way, so that a row that moves twice never jumps.
      const distance = from - row.offsetTop;
      row.animate({ transform: [`translateY(${distance}px)`, "translateY(0)"] }, { ...GLIDE, composite: "add" });
      if (distance > 0) row.animate({ backgroundColor: "var(--accent-wash)", zIndex: 1, offset: 0 }, 1800);
    }
  }, [order]);

  return list;
}
