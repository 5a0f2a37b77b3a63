import { compose } from "@hotboard/core";
import { expect, it } from "vitest";

it.each(["한글".normalize("NFD"), "Vie\u0302\u0323t", "👨‍👩‍👧 1️⃣", `x${"\u0301\u0323".repeat(15)}`])(
  "gives the NFC of %j",
  (text) => {
    expect(compose(text)).toBe(text.normalize("NFC"));
  },
);

it("cuts a longer run of marks at 30, once", () => {
  const composed = compose(`x${"\u0301".repeat(70)}`);
  expect(
    composed
      .slice(1)
      .split("\u034F")
      .map(({ length }) => length),
  ).toEqual([30, 30, 10]);
  expect(compose(composed)).toBe(composed);
});
