import sharp from "sharp";
import { expect, it } from "vitest";
import { useSite } from "../support/site.ts";
import { crop, HEIC, mirror, profile, quarters, TILE, tiled, turn } from "./heif.ts";
import { canvas, noise, pngChunk, upload } from "./pictures.ts";

const site = useSite({ workers: false });
const AVIF = await quarters().avif({ effort: 0, chromaSubsampling: "4:2:0" }).toBuffer();

async function stored(file) {
  const answer = await upload(await site.member(), file);
  expect(answer).toMatchObject({ status: 201 });
  const response = await site.guest().fetch(answer.url);
  const bytes = Buffer.from(await response.arrayBuffer());
  const header = await sharp(bytes).metadata();
  expect([response.headers.get("content-type"), answer.width, answer.height]).toEqual([
    `image/${header.format}`,
    header.width,
    header.height,
  ]);
  return { ...header, bytes };
}

/** The mean difference of their samples, out of 255. */
async function difference(...images) {
  const [one, other] = await Promise.all(images.map((image) => image.raw().toBuffer()));
  expect(one.length).toBe(other.length);
  return one.reduce((sum, sample, i) => sum + Math.abs(sample - other[i]), 0) / one.length;
}

async function grid(width, height) {
  const input = await quarters().png().toBuffer();
  const pixels = await canvas(width, height)
    .composite([{ input, tile: true, gravity: "northwest" }])
    .removeAlpha()
    .raw()
    .toBuffer();
  return sharp(pixels, { raw: { width, height, channels: 3 } });
}

it.each([
  ["a HEIC", HEIC],
  ["an AVIF", AVIF],
])("stores %s as a JPEG", async (_, file) => {
  const image = await stored(file);
  expect(image).toMatchObject({ format: "jpeg", width: TILE, height: TILE });
  expect(await difference(sharp(image.bytes), quarters())).toBeLessThan(3);
});

it.each([
  ["upright", [], (image) => image],
  ["turned right", [turn(3)], (image) => image.rotate(90)],
  ["upside down", [turn(2)], (image) => image.rotate(180)],
  ["turned left and mirrored", [turn(1), mirror(1)], (image) => image.flip().rotate(270)],
  [
    "cropped",
    [crop(700, 300), mirror(0)],
    (image) => image.extract({ left: 200, top: 150, width: 700, height: 300 }).flip(),
  ],
])("puts together a HEIC's tiles, %s", async (_, properties, transform) => {
  const { bytes } = await stored(tiled(HEIC, 1100, 600, ...properties));
  expect(await difference(sharp(bytes), transform(await grid(1100, 600)))).toBeLessThan(3);
});

it("halves a HEIC that is too large to hold", async () => {
  const image = await stored(tiled(HEIC, 4700, 3600, turn(3)));
  expect(image).toMatchObject({ width: 1800, height: 2350 });
  const small = (picture) => picture.resize(180, 235, { fastShrinkOnLoad: false });
  expect(await difference(small(sharp(image.bytes)), small((await grid(4700, 3600)).rotate(90)))).toBeLessThan(3);
});

it("converts a HEIC's wide colours", async () => {
  const { icc } = await sharp(await canvas().withIccProfile("p3").png().toBuffer()).metadata();
  const image = await stored(tiled(HEIC, TILE, TILE, profile(icc)));
  const orange = await sharp(image.bytes).extract({ left: 400, top: 400, width: 1, height: 1 }).raw().toBuffer();
  // Display P3's (200, 120, 60) in sRGB.
  expect([image.icc, ...orange]).toEqual([undefined, ...[213, 115, 42].map((sample) => expect.closeTo(sample, -1))]);
});

it("takes a phone's 12-megapixel AVIF, and keeps a small one's transparency", async () => {
  expect(await stored(tiled(AVIF, 4032, 3024, turn(1)))).toMatchObject({ width: 3024, height: 4032 });
  expect(await stored(await canvas().ensureAlpha(0.5).avif().toBuffer())).toMatchObject({ hasAlpha: true });
});

it.each([
  ["HEIC", HEIC],
  ["AVIF", AVIF],
])("refuses the first part of a file (%s)", async (_, file) => {
  expect(await upload(await site.member(), file.subarray(0, -60))).toMatchObject({ code: "BAD_USER_INPUT" });
});

it("takes a 50-megapixel photograph whole, and scales it down if it must be turned", async () => {
  const photo = (orientation) =>
    canvas(8160, 6144).withMetadata({ orientation }).jpeg({ optimiseCoding: false }).toBuffer();
  expect(await stored(await photo(1))).toMatchObject({ width: 8160, height: 6144 });
  const { width, height } = await stored(await photo(6));
  expect([width / height, width > 3000]).toEqual([expect.closeTo(6144 / 8160), true]);
});

it.each([10, 30, 60])("stores a JPEG of quality %i at about its own size", async (quality) => {
  const file = await noise(800, 600).jpeg({ quality }).toBuffer();
  expect((await stored(file)).bytes.length / file.length).toBeCloseTo(1, 1);
});

/** A square that crosses a plain picture. */
function animation(width, height, frames, channels = 3) {
  const pixels = Buffer.alloc(width * height * frames * channels, channels === 3 ? 255 : 0);
  for (let row = 0; row < 16 * frames; row++) {
    const frame = row >> 4;
    const at = ((frame * height + (row & 15)) * width + 8 * frame) * channels;
    pixels.fill(Buffer.from([0, 0, 200, 255].slice(0, channels)), at, at + 16 * channels);
  }
  return sharp(pixels, { raw: { width, height: height * frames, channels, pageHeight: height } });
}

it.each([
  ["gif", 60],
  ["webp", 30],
])("takes a %s of %i frames at 720p", async (format, pages) => {
  const file = await animation(1280, 720, pages).toFormat(format, { effort: 1 }).toBuffer();
  const image = await stored(file);
  expect(image).toMatchObject({ format, width: 1280, height: 720, pages });
  expect(image.bytes.length).toBeLessThan(2 * file.length);
});

it.each([false, true])("keeps a transparent WebP's frames and nothing else (lossless: %s)", async (lossless) => {
  const file = await animation(64, 32, 5, 4)
    .withExif({ IFD0: { Artist: "a private name" } })
    .webp({ lossless, loop: 3 })
    .toBuffer();
  const { bytes, loop } = await stored(file);
  expect([loop, file.includes("a private name"), bytes.includes("a private name")]).toEqual([3, true, false]);
  const frames = [file, bytes].map((input) => sharp(input, { animated: true }).flatten({ background: "red" }));
  expect(await difference(...frames)).toBeLessThan(1);
});

it("refuses an animated PNG instead of keeping its first frame", async () => {
  const png = await canvas().png().toBuffer();
  const control = pngChunk("acTL", Buffer.from([0, 0, 0, 2, 0, 0, 0, 0]));
  expect(
    await upload(await site.member(), Buffer.concat([png.subarray(0, 33), control, png.subarray(33)])),
  ).toMatchObject({
    code: "BAD_USER_INPUT",
    message: expect.stringContaining("animated PNG"),
  });
});
