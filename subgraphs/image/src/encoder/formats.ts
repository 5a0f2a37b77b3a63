import type { Metadata, Sharp } from "sharp";
import { HeifFile } from "./heif/heif-file.ts";
import { jpegQuality } from "./jpeg.ts";
import { type Footprint, isAffordable } from "./memory.ts";
import { unreadable } from "./protocol.ts";

const QUALITY = 85;

/** How one upload is encoded again, as its header decides. */
export interface Plan extends Footprint {
  /** Starts a sentence about its limit. */
  kind: string;
  encode(image: Sharp): Sharp;
}

type Planner = (header: Metadata, file: Buffer) => Plan;

export const bytesPerPixel = ({ channels, depth }: Metadata): number => channels * (depth === "ushort" ? 2 : 1);

/** The further pictures in a HEIF file are alternatives. */
export const framesOf = ({ format, pages = 1 }: Metadata): number => (format === "heif" ? 1 : pages);

/** Turning a picture needs all of it at once. */
const turning = (header: Metadata): number => ((header.orientation ?? 1) > 1 ? bytesPerPixel(header) + 1 : 0);

const jpeg: Planner = (header, file) => {
  const samples = header.chromaSubsampling?.startsWith("4:2:0") ? header.channels / 2 : header.channels;
  const [source, result] = [header.isProgressive ? 2 * samples : 0, turning(header)];
  // Optimised coding makes a smaller file, but holds every coefficient instead of streaming.
  const optimiseCoding = isAffordable(header, source + result + 7);
  const quality = Math.min(QUALITY, jpegQuality(file));
  return { kind: "A progressive JPEG", source, result, encode: (image) => image.jpeg({ quality, optimiseCoding }) };
};

const png: Planner = (header, file) => {
  if (isAnimatedPng(file)) {
    throw unreadable("An animated PNG would lose its animation. Send it as a GIF or a WebP.");
  }
  const [source, result] = [header.isProgressive ? bytesPerPixel(header) : 0, turning(header)];
  const palette = header.isPalette && isAffordable(header, source + result + 5);
  const options = palette ? { palette, effort: 1 } : { adaptiveFiltering: !header.isPalette };
  return { kind: "An interlaced PNG", source, result, encode: (image) => image.png(options) };
};

function isAnimatedPng(file: Buffer): boolean {
  for (let at = 8; at + 12 <= file.length; at += 12 + file.readUInt32BE(at)) {
    const type = file.toString("latin1", at + 4, at + 8);
    if (type === "acTL") return file.readUInt32BE(at + 8) > 1;
    if (type === "IDAT") break;
  }
  return false;
}

const gif: Planner = (header) => ({
  kind: "A frame of a GIF",
  source: framesOf(header) > 1 ? 9 : 5,
  result: 11,
  encode: (image) => image.gif({ effort: 1 }),
});

const asWebp = (header: Metadata): Pick<Plan, "result" | "encode"> => ({
  result: (header.hasAlpha ? 18 : 13) + turning(header),
  encode: (image) => image.webp({ quality: 80, effort: 2 }),
});

const webp: Planner = (header, file) => ({
  kind: "A lossless or transparent WebP",
  source: header.hasAlpha || file.includes("VP8L") ? 4 : 0,
  ...asWebp(header),
});

/** AV1 takes too long to encode, so an AVIF changes format. Its decoder needs much memory for each tile's pixels. */
const avif: Planner = (header, file) => {
  const { columns, rows } = new HeifFile(file).tiling;
  const tiles = columns * rows;
  const kind = tiles > 1 ? "An AVIF" : "An AVIF that is not made of tiles";
  const source = (header.hasAlpha ? 7 : 4.5) * (header.bitsPerSample! > 8 ? 2 : 1) + 13 / tiles;
  if (header.hasAlpha) return { kind, source, ...asWebp(header) };
  return { kind, source, result: 0, encode: (image) => image.jpeg({ quality: QUALITY, optimiseCoding: false }) };
};

/** The other formats stay themselves, so that transparency, animation and very tall pictures survive. */
const PLANNERS: Record<string, Planner> = { jpeg, png, gif, webp, heif: avif };

export const planFor: Planner = (header, file) => PLANNERS[header.format]!(header, file);
