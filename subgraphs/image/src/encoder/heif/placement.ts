import { unreadable } from "../protocol.ts";

export type Transformation =
  /** Anticlockwise. */
  | { quarterTurns: number }
  | { mirror: "x" | "y" }
  /** The pixels to cut from the left, top, right and bottom of a picture of this size. */
  | { borders(width: number, height: number): number[] };

/** One coordinate of the shown picture, for the stored pixel at (x, y): `perX * x + perY * y + start`. */
export interface Axis {
  perX: number;
  perY: number;
  start: number;
  length: number;
}

export interface Placement {
  x: Axis;
  y: Axis;
}

const reversed = ({ perX, perY, start, length }: Axis): Axis => ({
  perX: -perX,
  perY: -perY,
  start: length - 1 - start,
  length,
});

function trimmed(axis: Axis, before = 0, after = 0): Axis {
  if (before < 0 || after < 0 || before + after >= axis.length) throw unreadable();
  return { ...axis, start: axis.start - before, length: axis.length - before - after };
}

/** Where each stored pixel is shown. */
export function placementOf(width: number, height: number, transformations: Transformation[]): Placement {
  const axes = { x: { perX: 1, perY: 0, start: 0, length: width }, y: { perX: 0, perY: 1, start: 0, length: height } };
  for (const step of transformations) {
    if ("mirror" in step) {
      axes[step.mirror] = reversed(axes[step.mirror]);
    } else if ("quarterTurns" in step) {
      for (let i = 0; i < step.quarterTurns; i++) [axes.x, axes.y] = [axes.y, reversed(axes.x)];
    } else {
      const [left, top, right, bottom] = step.borders(axes.x.length, axes.y.length);
      [axes.x, axes.y] = [trimmed(axes.x, left, right), trimmed(axes.y, top, bottom)];
    }
  }
  return axes;
}
