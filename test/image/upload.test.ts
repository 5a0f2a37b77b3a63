import { crc32 } from "node:zlib";
import sharp from "sharp";
import { expect, it } from "vitest";
import { useSite } from "../support/site.ts";
import { canvas, newImage, statusOf, upload } from "./pictures.ts";

const site = useSite({ workers: false, env: { HOTBOARD_IMAGES_PER_DAY: "3" } });

const download = async (url) => Buffer.from(await (await site.guest().fetch(url)).arrayBuffer());
const png = await canvas().png().toBuffer();

it.each(["jpeg", "png", "gif", "webp"])("takes a %s and serves it safely", async (format) => {
  const image = await upload(await site.member(), await canvas().toFormat(format).toBuffer());
  expect(image).toEqual({
    status: 201,
    id: expect.stringMatching(/^[\da-f]{32}$/),
    url: `/images/${image.id}`,
    width: 40,
    height: 20,
  });
  const response = await site.guest().fetch(image.url);
  expect(Object.fromEntries(response.headers)).toMatchObject({
    "content-type": `image/${format}`,
    "x-content-type-options": "nosniff",
    "cache-control": "public, no-cache",
    etag: `"${image.id}"`,
  });
  expect(await sharp(await response.arrayBuffer()).metadata()).toMatchObject({ format, width: 40, height: 20 });
  const again = await site.guest().fetch(image.url, { headers: { "if-none-match": `W/"${image.id}"` } });
  expect(again.status).toBe(304);
});

it("turns a photograph upright, and drops its metadata and whatever trails it", async () => {
  const photo = await canvas()
    .withExif({ IFD0: { Artist: "a private name" } })
    .withMetadata({ orientation: 6 })
    .jpeg()
    .toBuffer();
  expect(photo.includes("a private name")).toBe(true);
  const image = await upload(await site.member(), Buffer.concat([photo, Buffer.from("<script>")]));
  expect(image).toMatchObject({ width: 20, height: 40 });
  const served = await download(image.url);
  expect([served.includes("a private name"), served.includes("<script>")]).toEqual([false, false]);
  const { width, exif } = await sharp(served).metadata();
  expect([width, exif]).toEqual([20, undefined]);
});

it.each(["gif", "webp"])("keeps the frames of an animated %s", async (format) => {
  const frames = await Promise.all(["red", "green", "blue"].map((colour) => canvas(8, 6, colour).png().toBuffer()));
  const animation = await sharp(frames, { join: { animated: true } })
    .toFormat(format, { delay: [50, 100, 200] })
    .toBuffer();
  const image = await upload(await site.member(), animation);
  expect(image).toMatchObject({ width: 8, height: 6 });
  expect(await sharp(await download(image.url)).metadata()).toMatchObject({ pages: 3, delay: [50, 100, 200] });
});

it("keeps a very tall picture whole", async () => {
  const strip = await canvas(20, 40_000).jpeg().toBuffer();
  expect(await upload(await site.member(), strip)).toMatchObject({ width: 20, height: 40_000 });
});

it.each([
  ["nothing", Buffer.alloc(0)],
  ["text", Buffer.from("<html>hello</html>")],
  ["an SVG", Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')],
  ["a TIFF", await canvas().tiff().toBuffer()],
  ["half a JPEG", (await canvas(900, 900).jpeg().toBuffer()).subarray(0, 2000)],
])("refuses %s", async (_, body) => {
  expect(await upload(await site.member(), body)).toMatchObject({
    code: "BAD_USER_INPUT",
    reason: "IMAGE_UNREADABLE",
    field: "image",
  });
});

it("refuses too many pixels from the header alone", async () => {
  const claim = Buffer.from(png);
  claim.writeUInt32BE(10_000, 16);
  claim.writeUInt32BE(6501, 20);
  claim.writeUInt32BE(crc32(claim.subarray(12, 29)), 29);
  expect(await upload(await site.member(), claim)).toMatchObject({
    code: "LIMIT_EXCEEDED",
    reason: "IMAGE_TOO_MANY_PIXELS",
    max: 65_000_000,
    message: expect.stringContaining("65 megapixels"),
  });
});

it("takes 10 MiB and refuses one byte more, whether or not the length is declared", async () => {
  const member = await site.member();
  const padded = (extra) => Buffer.concat([png], 10 * 2 ** 20 + extra);
  const tooLarge = { code: "LIMIT_EXCEEDED", message: expect.stringContaining("10 MiB") };
  expect(await upload(member, padded(0))).toMatchObject({ status: 201 });
  expect(await upload(member, padded(1))).toMatchObject(tooLarge);
  expect(await upload(member, ReadableStream.from([padded(1)]))).toMatchObject(tooLarge);
});

it("takes uploads from members only", async () => {
  const banned = await site.member();
  await site.db.query("UPDATE account.user SET ban_reason = 'spam' WHERE id = $1", [banned.id]);
  expect(await upload(site.guest(), png)).toMatchObject({ code: "UNAUTHENTICATED" });
  expect(await upload(banned, png)).toMatchObject({ code: "FORBIDDEN" });
});

it("holds the daily quota against simultaneous uploads at two gateways", async () => {
  const member = await site.member();
  const clients = [member, member.at(await site.addGateway())];
  const results = await Promise.all(Array.from({ length: 8 }, (_, i) => upload(clients[i % 2], png)));
  expect(results.filter(({ status }) => status === 201)).toHaveLength(3);
  expect(await upload(member, png)).toMatchObject({
    code: "RATE_LIMITED",
    retryAfterSeconds: expect.closeTo(86_400, -3),
  });

  await site.db.query("UPDATE image.image SET created_at = now() - interval '25 h' WHERE owner_id = $1", [member.id]);
  expect(await statusOf(member, await newImage(member))).toBe(200);
});

it.each(["/images/nonsense", `/images/${"0".repeat(32)}`])("has no %s", async (url) => {
  expect(await statusOf(site.guest(), { url })).toBe(404);
});
