import { setImmediate as nextTurn } from "node:timers/promises";
import type { Metadata } from "sharp";
import { withProfile } from "../jpeg.ts";
import { sharp } from "../library.ts";
import { isAffordable, requirePixels } from "../memory.ts";
import { type Job, unreadable } from "../protocol.ts";
import { HeifFile, type Tile } from "./heif-file.ts";
import { type Placement, placementOf } from "./placement.ts";

/** A tile takes 7 bytes a pixel to decode. Phones write small ones, and converters a 12-megapixel photograph as one. */
const MOST_TILE_PIXELS = 12_600_000;

interface Canvas extends Tile {
  channels: 3 | 4;
  /** Of how many stored pixels, each way, one of its own is the mean. */
  shrink: number;
}

/** sharp has no HEVC decoder. This makes a file that it can read, a tile at a time. */
export async function transcodeHeic(file: Buffer, { hasAlpha, icc }: Metadata, { mostPixels }: Job): Promise<Buffer> {
  const heif = new HeifFile(file);
  const { columns, rows, tileWidth, tileHeight, ...stored } = heif.tiling;
  requirePixels(tileWidth * tileHeight, MOST_TILE_PIXELS, "A HEIC that is not made of tiles");
  if (columns * tileWidth < stored.width || rows * tileHeight < stored.height) throw unreadable();
  requirePixels(stored.width * stored.height, mostPixels, "An image");
  const placement = placementOf(stored.width, stored.height, heif.transformations());
  const channels = hasAlpha ? 4 : 3;
  const shrink = isAffordable(stored, channels + 1) ? 1 : 2;
  const [width, height] = [Math.floor(placement.x.length / shrink), Math.floor(placement.y.length / shrink)];

  let address = 0;
  for (let i = 0; i < columns * rows; i++) {
    const [column, row] = [i % columns, Math.floor(i / columns)];
    using tile = heif.decodeTile(column, row, channels);
    // A smaller tile would leave a part of the canvas as it was found.
    if (tile.width < tileWidth || tile.height < tileHeight) throw unreadable();
    // Only now, so that it takes the place of what decoding has just freed.
    address ||= heif.allocate(width * height * channels);
    const canvas: Canvas = { address, stride: width * channels, width, height, channels, shrink };
    const area = { ...tile, width: tileWidth, height: tileHeight, left: column * tileWidth, top: row * tileHeight };
    paint(heif.memory, area, canvas, placement);
    // Lets the process look at what it has spent.
    await nextTurn();
  }
  const pixels = heif.memory.subarray(address, address + width * height * channels);
  const image = sharp(pixels, { raw: { width, height, channels } });
  if (hasAlpha) return image.png({ compressionLevel: 1 }).toBuffer();
  const jpeg = await image.jpeg({ quality: 90, optimiseCoding: false }).toBuffer();
  return icc ? withProfile(jpeg, icc) : jpeg;
}

function paint(memory: Uint8Array, tile: Tile & { left: number; top: number }, canvas: Canvas, to: Placement): void {
  const { channels, shrink } = canvas;
  const halving = shrink - 1;
  for (let row = 0; row < tile.height; row += shrink) {
    const below = row + 1 < tile.height ? halving * tile.stride : 0;
    for (let column = 0; column < tile.width; column += shrink) {
      const x = (to.x.perX * (tile.left + column) + to.x.perY * (tile.top + row) + to.x.start) >> halving;
      const y = (to.y.perX * (tile.left + column) + to.y.perY * (tile.top + row) + to.y.start) >> halving;
      if (x < 0 || y < 0 || x >= canvas.width || y >= canvas.height) continue;
      const beside = column + 1 < tile.width ? halving * channels : 0;
      let from = tile.address + row * tile.stride + column * channels;
      const first = canvas.address + y * canvas.stride + x * channels;
      for (let at = first; at < first + channels; at++, from++) {
        memory[at] =
          (memory[from]! + memory[from + beside]! + memory[from + below]! + memory[from + below + beside]! + 2) >> 2;
      }
    }
  }
}
