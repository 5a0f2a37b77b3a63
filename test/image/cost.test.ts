import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { request } from "node:http";
import { deflateSync } from "node:zlib";
import sharp from "sharp";
import { expect, it, onTestFinished } from "vitest";
import { useSite } from "../support/site.ts";
import { quarters } from "./heif.ts";
import { canvas, noise, pngChunk, upload } from "./pictures.ts";
import { beginUpload, outcomesOf } from "./slow-upload.ts";

const site = useSite({ workers: false, env: { HOTBOARD_RATE_LIMITS: "on" } });
const png = await canvas().png().toBuffer();
let addresses = 0;

async function memberAt(address) {
  return Object.assign(await site.member(), { headers: { "x-forwarded-for": address } });
}

it("takes others' uploads while 64 members at one address send theirs slowly", async () => {
  const uploads = [];
  for (let i = 0; i < 64; i++) uploads.push(beginUpload(await memberAt("198.18.1.1"), png));
  await expect.poll(() => outcomesOf(uploads)).toEqual(Array(4).fill("RATE_LIMITED"));
  expect(await upload(await memberAt("198.18.1.2"), png)).toMatchObject({ status: 201 });

  for (const { answer, finish } of uploads) if (!answer) finish();
  await expect.poll(() => outcomesOf(uploads).filter((outcome) => outcome === "OK")).toHaveLength(60);
});

it("refuses from its header a 36-byte WebP of 49 megapixels", async () => {
  const file = await canvas(2, 2).webp({ lossless: true }).toBuffer();
  file.writeUInt32LE(6999 | (6999 << 14), file.indexOf("VP8L") + 9);
  expect(await upload(await memberAt("198.18.2.1"), file)).toMatchObject({
    code: "LIMIT_EXCEEDED",
    message: expect.stringMatching(/lossless.*megapixels; received 49\./),
  });
});

it("refuses from its header a progressive JPEG, or an AVIF in one piece, that would not fit in memory", async () => {
  const jpeg = await canvas().jpeg({ progressive: true }).toBuffer();
  jpeg.writeUInt32BE((6000 << 16) | 8000, jpeg.indexOf("\xFF\xC2", "latin1") + 5);
  const avif = await quarters().avif({ effort: 0 }).toBuffer();
  for (const offset of [8, 12]) avif.writeUInt32BE(5000, avif.indexOf("ispe") + offset);
  const member = await memberAt("198.18.2.2");
  expect((await upload(member, jpeg)).message).toMatch(/^A progressive JPEG may have at most/);
  expect((await upload(member, avif)).message).toMatch(/^An AVIF that is not made of tiles may have at most/);
});

it("stops an image whose header hides what it needs, and takes the next", async () => {
  // Each row is the last one shifted. That packs well as it is, but not once every pixel has four bytes of its own.
  const [width, height] = [16_000, 4000];
  const rows = Buffer.alloc((width + 1) * height, randomBytes(width + 2));
  for (let at = 0; at < rows.length; at += width + 1) rows[at] = 0;
  const header = Buffer.from([0, 0, width >> 8, width & 255, 0, 0, height >> 8, height & 255, 8, 3, 0, 0, 0]);
  const file = Buffer.concat([
    png.subarray(0, 8),
    pngChunk("IHDR", header),
    pngChunk("PLTE", randomBytes(768)),
    pngChunk("tRNS", randomBytes(256)),
    pngChunk("IDAT", deflateSync(rows)),
    pngChunk("IEND", Buffer.alloc(0)),
  ]);
  const member = await memberAt("198.18.2.3");
  expect(await upload(member, file)).toMatchObject({
    code: "LIMIT_EXCEEDED",
    message: expect.stringContaining("took more than"),
  });
  expect(await upload(member, png)).toMatchObject({ status: 201 });
});

it.each([
  ["milliseconds of image encoding", "address", 60_000, 300],
  ["milliseconds of image encoding", "member", 40_000, 300],
  ["KiB of uploads", "address", 400 * 1024, 300],
  ["KiB of new images", "address", 4096 * 1024, 86_400],
])("counts %s for each %s", async (what, payer, points, seconds) => {
  const address = `198.18.3.${++addresses}`;
  const member = await memberAt(address);
  const name = `${what} for this ${payer}`;
  // Leaves enough to start one upload.
  await site.hotboard.rateLimits({ name, points, seconds }).spend(payer === "member" ? member.id : address, points);
  expect(await upload(member, png)).toMatchObject({ status: 201 });
  expect(await upload(member, png)).toMatchObject({ code: "RATE_LIMITED", message: expect.stringContaining(name) });
  expect((await upload(await memberAt(address), png)).status).toBe(payer === "member" ? 201 : 429);
  expect(await upload(await memberAt("198.18.4.1"), png)).toMatchObject({ status: 201 });
});

it("charges for an image that is refused", async () => {
  const member = await memberAt("198.18.5.1");
  const rule = { name: "milliseconds of image encoding for this member", points: 40_000, seconds: 300 };
  await site.hotboard.rateLimits(rule).spend(member.id, rule.points);
  const half = (await noise(900, 900).jpeg().toBuffer()).subarray(0, 100_000);
  expect(await upload(member, half)).toMatchObject({ code: "BAD_USER_INPUT" });
  expect(await upload(member, png)).toMatchObject({ code: "RATE_LIMITED" });
});

it("serves a large image whole while other readers leave it unread", async () => {
  const picture = await noise(1600, 1600).png({ compressionLevel: 1 }).toBuffer();
  const { url } = await upload(await memberAt("198.18.6.1"), picture);
  const unread = Array.from({ length: 4 }, () =>
    request(site.url + url, { agent: false, headers: { "x-forwarded-for": "198.18.6.2" } }).end(),
  );
  onTestFinished(() => unread.forEach((reading) => reading.destroy()));
  await Promise.all(unread.map((reading) => once(reading, "response")));
  const served = await (await site.guest().fetch(url)).arrayBuffer();
  expect((await sharp(served).raw().toBuffer()).equals(await sharp(picture).raw().toBuffer())).toBe(true);
});
