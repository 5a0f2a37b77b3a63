import { readFileSync } from "node:fs";
import { readSettings, settingVariables } from "@hotboard/core";
import { expect, it } from "vitest";

it("documents every setting", () => {
  const page = readFileSync(new URL("../../docs/settings.md", import.meta.url), "utf8");
  expect(settingVariables.filter((variable) => !page.includes(`\`${variable}\``))).toEqual([]);
});

it("reads durations, lists and weights, and takes an empty variable as unset", () => {
  expect(
    readSettings({
      PORT: "",
      HOTBOARD_VIEW_WINDOW: "0",
      HOTBOARD_HOT_HALF_LIFE: "2d",
      HOTBOARD_HOT_WEIGHTS: "5, 2, 0",
      HOTBOARD_TRUSTED_PROXIES: "192.0.2.0/24, ::1",
    }),
  ).toMatchObject({
    port: 4000,
    viewWindowSeconds: 0,
    hotHalfLifeSeconds: 172_800,
    hotWeights: { like: 5, commenter: 2, view: 0 },
    trustedProxies: ["192.0.2.0/24", "::1"],
  });
});

it("believes a proxy on this machine unless it is told otherwise", () => {
  expect(readSettings({}).trustedProxies).toEqual(["127.0.0.1", "::1"]);
  expect(readSettings({ HOTBOARD_TRUSTED_PROXIES: "none" }).trustedProxies).toEqual([]);
});

it.each([
  ["PORT", "70000"],
  ["HOTBOARD_HOT_HALF_LIFE", "0"],
  ["HOTBOARD_HOT_WEIGHTS", "30,20"],
  ["HOTBOARD_TIME_ZONE", "Seoul"],
  ["HOTBOARD_TRUSTED_PROXIES", "nginx"],
  ["HOTBOARD_TRUSTED_PROXIES", "none, ::1"],
  ["HOTBOARD_CORS_ORIGINS", "app.example"],
  ["HOTBOARD_SECRET", "short"],
  ["DATABASE_URL", "mysql://localhost/board"],
])("names %s when it is %s", (variable, value) => {
  expect(() => readSettings({ [variable]: value })).toThrow(new RegExp(`^${variable}: must`));
});
