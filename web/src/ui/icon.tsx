import type { ReactNode } from "react";

const SHAPES = {
  search: "M9 3.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11ZM13 13l4 4",
  bell: "M5.5 8a4.5 4.5 0 0 1 9 0v3.5L16 14H4l1.5-2.5ZM8.5 16.8h3",
  heart: "M10 16.5C5.5 13.5 3 10.8 3 7.8a3.7 3.7 0 0 1 7-1.6 3.7 3.7 0 0 1 7 1.6c0 3-2.5 5.7-7 8.7Z",
  eye: "M2 10c2-3.5 4.7-5.2 8-5.2s6 1.7 8 5.2c-2 3.5-4.7 5.2-8 5.2S4 13.5 2 10Zm8-2a2 2 0 1 0 0 4 2 2 0 0 0 0-4Z",
  comment: "M5 4h10a2 2 0 0 1 2 2v6a2 2 0 0 1-2 2H9.5L6 17v-3H5a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2Z",
  lock: "M5 9h10v7.5H5ZM7 9V6.5a3 3 0 0 1 6 0V9",
  pen: "m4 16 .8-3.5 8.7-8.7 2.7 2.7-8.7 8.7Z",
  image: "M3.5 4.5h13v11h-13Zm0 8.5 4-4 5 6.5M11 13l2.5-2.5 3 3",
  reply: "M5 4v5a3 3 0 0 0 3 3h8m-3-3 3 3-3 3",
  left: "m12 5-5 5 5 5",
  right: "m8 5 5 5-5 5",
  up: "m5 12 5-5 5 5",
  down: "m5 8 5 5 5-5",
};

export type IconName = keyof typeof SHAPES;

/** Decoration, unless it is given a label. */
export function Icon({ name, label }: { name: IconName; label?: string }): ReactNode {
  return (
    <svg className="icon" viewBox="0 0 20 20" role="img" aria-label={label} aria-hidden={!label}>
      <path d={SHAPES[name]} />
    </svg>
  );
}
