import type { Metadata } from "sharp";
import { sharp } from "./library.ts";
import { mostAffordablePixels, requirePixels } from "./memory.ts";
import { unreadable } from "./protocol.ts";

const FILE_HEADER_BYTES = 12;
/** Position, size, duration, and how the frame is blended. */
const FRAME_HEADER_BYTES = 16;
const FLAGS = { animation: 0x02, alpha: 0x10 };
const PIXEL_CHUNKS = new Set(["ALPH", "VP8 ", "VP8L"]);

interface Chunk {
  type: string;
  data: Buffer;
}

/** libvips would hold every frame at once. A frame is a still WebP but for its header, so each is encoded alone. */
export async function reencodeAnimatedWebp(file: Buffer, { width, height, hasAlpha }: Metadata): Promise<Buffer> {
  requirePixels(width * height, mostAffordablePixels(24), "A frame of a WebP");
  const chunks = [features(width, height, FLAGS.animation | (hasAlpha ? FLAGS.alpha : 0))];
  for (const { type, data } of chunksOf(file.subarray(FILE_HEADER_BYTES, 8 + file.readUInt32LE(4)))) {
    // The background colour and the number of loops.
    if (type === "ANIM" && chunks.length === 1) chunks.push({ type, data: data.subarray(0, 6) });
    if (type === "ANMF") chunks.push({ type, data: await reencodeFrame(data, width * height) });
  }
  return fileOf(chunks);
}

async function reencodeFrame(frame: Buffer, limitInputPixels: number): Promise<Buffer> {
  const pixels = pixelsIn(frame.subarray(FRAME_HEADER_BYTES));
  const still = fileOf([features(frame.readUIntLE(6, 3) + 1, frame.readUIntLE(9, 3) + 1, FLAGS.alpha), ...pixels]);
  const encoded = await sharp(still, { limitInputPixels, failOn: "error" })
    .webp({ lossless: pixels.some(({ type }) => type === "VP8L"), effort: 2 })
    .toBuffer();
  return Buffer.concat([frame.subarray(0, FRAME_HEADER_BYTES), bytesOf(pixelsIn(encoded.subarray(FILE_HEADER_BYTES)))]);
}

const pixelsIn = (bytes: Buffer): Chunk[] =>
  chunksOf(bytes)
    .filter(({ type }) => PIXEL_CHUNKS.has(type))
    .toArray();

function* chunksOf(bytes: Buffer): Generator<Chunk> {
  for (let at = 0; at < bytes.length;) {
    const end = at + 8 + bytes.readUInt32LE(at + 4);
    if (end > bytes.length) throw unreadable();
    yield { type: bytes.toString("latin1", at, at + 4), data: bytes.subarray(at + 8, end) };
    at = end + (end % 2);
  }
}

function bytesOf(chunks: Chunk[]): Buffer {
  return Buffer.concat(
    chunks.flatMap(({ type, data }) => {
      const header = Buffer.alloc(8, type);
      header.writeUInt32LE(data.length, 4);
      return [header, data, Buffer.alloc(data.length % 2)];
    }),
  );
}

const fileOf = (chunks: Chunk[]): Buffer =>
  bytesOf([{ type: "RIFF", data: Buffer.concat([Buffer.from("WEBP"), bytesOf(chunks)]) }]);

function features(width: number, height: number, flags: number): Chunk {
  const data = Buffer.alloc(10);
  data[0] = flags;
  data.writeUIntLE(width - 1, 4, 3);
  data.writeUIntLE(height - 1, 7, 3);
  return { type: "VP8X", data };
}
