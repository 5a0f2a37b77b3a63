import { expect, it, onTestFinished, vi } from "vitest";
import { useSite } from "../support/site.ts";
import { canvas, upload } from "./pictures.ts";
import { beginUpload, outcomesOf } from "./slow-upload.ts";

const site = useSite({ workers: false });
const png = await canvas().png().toBuffer();

it("takes others' uploads while four members send all that they may, slowly", async () => {
  const uploads = [];
  for (let i = 0; i < 4; i++) {
    const member = await site.member();
    uploads.push(...Array.from({ length: 11 }, () => beginUpload(member, png)));
  }
  await expect.poll(() => outcomesOf(uploads)).toEqual(Array(4).fill("RATE_LIMITED"));
  expect(await upload(await site.member(), png)).toMatchObject({ status: 201 });

  for (const { answer, finish } of uploads) if (!answer) finish();
  await expect.poll(() => outcomesOf(uploads).filter((outcome) => outcome === "OK")).toHaveLength(40);
});

it("frees the places of uploads that break off while they wait", async () => {
  const member = await site.member();
  const uploads = Array.from({ length: 11 }, () => beginUpload(member, png));
  await expect.poll(() => outcomesOf(uploads)).toEqual(["RATE_LIMITED"]);
  for (const { abort } of uploads) abort();
  await expect.poll(() => upload(member, png)).toMatchObject({ status: 201 });
});

it("takes the slots back from uploads that stall", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const uploads = [];
  for (let i = 0; i < 33; i++) uploads.push(beginUpload(await site.member(), png));
  await expect.poll(() => outcomesOf(uploads)).toEqual(["RATE_LIMITED"]);

  vi.advanceTimersByTime(10_000);
  await expect.poll(() => outcomesOf(uploads).filter((outcome) => outcome === "LIMIT_EXCEEDED")).toHaveLength(32);
  expect(await upload(await site.member(), png)).toMatchObject({ status: 201 });
});
