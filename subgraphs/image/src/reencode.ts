import { badInput, HotboardError, limitExceeded, limits } from "@hotboard/core";
import pLimit from "p-limit";
import type { Metadata, Sharp } from "sharp";

const TIMEOUT_SECONDS = 20;
/** Encoding again can make a tightly packed file larger. */
const LARGEST_RESULT = 2 * limits.imageBytes;
/** Optimised coding makes a JPEG a little smaller, but holds six bytes for every pixel instead of streaming. */
const MOST_OPTIMISED_PIXELS = 4_000_000;

export interface Picture {
  format: string;
  bytes: Buffer;
  width: number;
  height: number;
}

/** Each format stays itself, so that transparency, animation and very tall pictures survive. */
const ENCODERS: Record<string, (image: Sharp, source: Metadata) => Sharp> = {
  jpeg: (image, { width, height }) =>
    image.jpeg({ quality: 85, optimiseCoding: width * height <= MOST_OPTIMISED_PIXELS }),
  png: (image, { isPalette }) => image.png(isPalette ? { palette: true, effort: 1 } : { adaptiveFiltering: true }),
  gif: (image) => image.gif({ effort: 1 }),
  webp: (image) => image.webp({ quality: 85, effort: 2 }),
};

// A picture at the limit can take hundreds of megabytes and a core to decode.
const oneAtATime = pLimit(1);
let library: ReturnType<typeof loadSharp> | undefined;

async function loadSharp() {
  const { default: sharp } = await import("sharp");
  // No other parser, least of all SVG's, ever sees an upload.
  sharp.block({ operation: ["VipsForeignLoad"] });
  sharp.unblock({ operation: ["Jpeg", "Png", "Nsgif", "Webp"].map((name) => `VipsForeignLoad${name}Buffer`) });
  sharp.cache(false);
  sharp.concurrency(1);
  return sharp;
}

/** Keeps the pixels alone, upright and in sRGB. Metadata, and whatever else the file carried, is left behind. */
export async function reencode(upload: Buffer): Promise<Picture> {
  const sharp = await (library ??= loadSharp());
  try {
    return await oneAtATime(async () => {
      // The size is checked below, from the header, where the error can name it.
      const image = sharp(upload, { animated: true, autoOrient: true, limitInputPixels: false, failOn: "error" });
      return encode(image, await image.metadata());
    });
  } catch (error) {
    if (error instanceof HotboardError) throw error;
    if ((error as Error).message.startsWith("timeout")) {
      throw limitExceeded("image", `The image took more than ${TIMEOUT_SECONDS} s to encode. Send a smaller one.`);
    }
    throw badInput("image", "The request's body must be the bytes of a whole JPEG, PNG, GIF or WebP image.");
  }
}

async function encode(image: Sharp, source: Metadata): Promise<Picture> {
  // An animation's frames are stacked, so its height covers them all.
  const pixels = source.width * source.height;
  if (pixels > limits.imagePixels) {
    const rule = `An image may have at most ${limits.imagePixels / 1e6} megapixels, over all its frames`;
    throw limitExceeded("image", `${rule}; received ${Math.ceil(pixels / 1e6)}.`);
  }
  const { data: bytes, info } = await ENCODERS[source.format]!(image, source)
    .timeout({ seconds: TIMEOUT_SECONDS })
    .toBuffer({ resolveWithObject: true });
  if (bytes.length > LARGEST_RESULT) {
    throw limitExceeded("image", `Encoded again, the image has more than ${LARGEST_RESULT / 2 ** 20} MiB.`);
  }
  return { format: source.format, bytes, width: info.width, height: info.pageHeight ?? info.height };
}
