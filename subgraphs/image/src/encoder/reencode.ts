import type { Metadata } from "sharp";
import { reencodeAnimatedWebp } from "./animated-webp.ts";
import { bytesPerPixel, framesOf, planFor } from "./formats.ts";
import { transcodeHeic } from "./heif/transcode.ts";
import { sharp } from "./library.ts";
import { affordableScale, collectGarbage, requirePixels } from "./memory.ts";
import { type Job, type Picture, tooCostly } from "./protocol.ts";

const ANIMATION = { mostFrames: 2000, mostPixels: 200_000_000 };
/** Even a codec that streams holds some hundreds of whole rows. */
const MOST_ROW_BYTES = 65_536;
/** Sizes are checked here, where the error can name them. */
const READING = { autoOrient: true, limitInputPixels: false, failOn: "error" } as const;

/** Keeps the pixels alone, upright and in sRGB. Metadata, and whatever else the file carried, is left behind. */
export async function reencode(file: Buffer, job: Job): Promise<Picture> {
  const header = await sharp(file, READING).metadata();
  requireSize(header, job);
  const picture = await encode(file, header, job);
  if (picture.bytes.length > job.mostBytes) {
    throw tooCostly(`Encoded again, the image has more than ${job.mostBytes / 2 ** 20} MiB.`);
  }
  return picture;
}

function requireSize(header: Metadata, { mostPixels }: Job): void {
  const { width, height } = header;
  const frames = framesOf(header);
  requirePixels(width * height, mostPixels, "An image");
  requirePixels(width * height * frames, ANIMATION.mostPixels, "An animation, over all its frames,");
  if (frames > ANIMATION.mostFrames) {
    throw tooCostly(`An animation may have at most ${ANIMATION.mostFrames} frames; received ${frames}.`);
  }
  const mostWidth = Math.floor(MOST_ROW_BYTES / Math.max(3, bytesPerPixel(header)));
  if (width > mostWidth) throw tooCostly(`This kind of image may be ${mostWidth} pixels wide; received ${width}.`);
}

async function encode(file: Buffer, header: Metadata, job: Job): Promise<Picture> {
  const animated = framesOf(header) > 1;
  if (header.compression === "hevc") {
    const transcoded = await transcodeHeic(file, header, job);
    await collectGarbage();
    return reencode(transcoded, job);
  }
  if (header.format === "webp" && animated) {
    return {
      format: "webp",
      bytes: await reencodeAnimatedWebp(file, header),
      width: header.width,
      height: header.height,
    };
  }
  const plan = planFor(header, file);
  const scale = affordableScale(header, plan, plan.kind);
  const scaled = (side: number): number => Math.max(1, Math.floor(side * scale));
  const image = sharp(file, { ...READING, animated });
  if (scale < 1) image.resize(scaled(header.autoOrient.width), scaled(header.autoOrient.height), { fit: "fill" });
  if (header.space === "b-w" && !header.hasAlpha) image.toColourspace("b-w");
  const { data: bytes, info } = await plan.encode(image).toBuffer({ resolveWithObject: true });
  return { format: info.format, bytes, width: info.width, height: info.pageHeight ?? info.height };
}
