import { createRequire } from "node:module";
import type { MainModule } from "libheif-js/libheif-wasm/libheif.js";
import { unreadable } from "../protocol.ts";
import type { Transformation } from "./placement.ts";

// The package's main entry is a slower build in plain JavaScript, and its own wrapper cannot decode by tile.
const createLibheif = (): MainModule => createRequire(import.meta.url)("libheif-js/libheif-wasm/libheif.js")();

const RGB = { colourspace: 1, chroma: { 3: 10, 4: 11 }, interleavedChannel: 10 } as const;
const MOST_TRANSFORMATIONS = 8;
const typeOf = (code: string): number => Buffer.from(code).readUInt32BE();

export interface Tile {
  /** Where its pixels are in `memory`. */
  address: number;
  stride: number;
  width: number;
  height: number;
}

/** A file's primary picture, through libheif's C interface. Each has its own instance, so little needs freeing. */
export class HeifFile {
  readonly #lib = createLibheif();
  readonly #error = this.allocate(16);
  /** Where calls put their results. */
  readonly #out = this.allocate(128);
  readonly #context = this.#lib._heif_context_alloc();
  readonly #options = this.#lib._heif_decoding_options_alloc();
  readonly #handle: number;
  /** As stored, before any transformation. */
  readonly tiling: Record<"columns" | "rows" | "tileWidth" | "tileHeight" | "width" | "height", number>;

  constructor(file: Buffer) {
    const lib = this.#lib;
    const address = this.allocate(file.length);
    this.memory.set(file, address);
    this.#call(lib._heif_context_read_from_memory_without_copy, this.#context, address, file.length, 0);
    this.#handle = this.#call(lib._heif_context_get_primary_image_handle, this.#context, this.#out);
    this.#call(lib._heif_image_handle_get_image_tiling, this.#handle, 0, this.#out);
    const [, columns = 0, rows = 0, tileWidth = 0, tileHeight = 0, width = 0, height = 0] = this.#results(7);
    this.tiling = { columns, rows, tileWidth, tileHeight, width, height };
    // `ignore_transformations`: libheif misplaces the tiles of a turned picture that does not fill its last ones.
    this.memory[this.#options + 1] = 1;
  }

  /** Any call may replace it with a larger one. */
  get memory(): Uint8Array {
    return this.#lib.HEAPU8;
  }

  allocate(bytes: number): number {
    const address = this.#lib._malloc(bytes);
    if (address === 0) throw unreadable();
    return address;
  }

  /** In the order in which they apply. */
  transformations(): Transformation[] {
    const [lib, out] = [this.#lib, this.#out];
    const item = [this.#context, lib._heif_image_handle_get_item_id(this.#handle)] as const;
    const count = lib._heif_item_get_transformation_properties(...item, out, MOST_TRANSFORMATIONS);
    return this.#results(count).map((id): Transformation => {
      const type = lib._heif_item_get_property_type(...item, id);
      if (type === typeOf("irot"))
        return { quarterTurns: lib._heif_item_get_property_transform_rotation_ccw(...item, id) / 90 };
      if (type === typeOf("imir"))
        return { mirror: lib._heif_item_get_property_transform_mirror(...item, id) ? "x" : "y" };
      return {
        borders: (width, height) => {
          lib._heif_item_get_property_transform_crop_borders(
            ...item,
            id,
            width,
            height,
            out,
            out + 4,
            out + 8,
            out + 12,
          );
          return this.#results(4);
        },
      };
    });
  }

  decodeTile(column: number, row: number, channels: 3 | 4): Tile & Disposable {
    const lib = this.#lib;
    const format = [RGB.colourspace, RGB.chroma[channels], this.#options] as const;
    const image = this.#call(lib._heif_image_handle_decode_image_tile, this.#handle, this.#out, ...format, column, row);
    return {
      address: lib._heif_image_get_plane_readonly2(image, RGB.interleavedChannel, this.#out),
      stride: this.#results(1)[0]!,
      width: lib._heif_image_get_width(image, RGB.interleavedChannel),
      height: lib._heif_image_get_height(image, RGB.interleavedChannel),
      [Symbol.dispose]: () => lib._heif_image_release(image),
    };
  }

  /** For a function that returns a `heif_error`. Gives its first result. */
  #call<Args extends number[]>(call: (error: number, ...args: Args) => void, ...args: Args): number {
    call(this.#error, ...args);
    if (this.#lib.HEAP32[this.#error / 4] !== 0) throw unreadable();
    return this.#results(1)[0]!;
  }

  #results(count: number): number[] {
    return [...new Int32Array(this.memory.buffer, this.#out, count)];
  }
}
