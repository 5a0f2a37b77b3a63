import { readFileSync } from "node:fs";
import sharp from "sharp";

export const TILE = 512;

/** Four squares: red and green above blue and a dull orange. */
export const quarters = () =>
  sharp(Buffer.from([255, 0, 0, 0, 255, 0, 0, 0, 255, 200, 120, 60]), {
    raw: { width: 2, height: 2, channels: 3 },
  }).resize(TILE, TILE, { kernel: "nearest" });

/** `quarters`, through libheif's `heif-enc -q 50`, since sharp cannot encode HEVC. */
export const HEIC = readFileSync(new URL("fixtures/quarters.heic", import.meta.url));

const int = (bytes, value) => Buffer.from(value.toString(16).padStart(2 * bytes, "0"), "hex");
const join = (...parts) => Buffer.concat(parts.flat(Infinity).map((part) => Buffer.from(part)));

function box(type, ...parts) {
  const body = join(parts);
  return join(int(4, 8 + body.length), type, body);
}

const fullBox = (type, ...parts) => box(type, int(4, 0), parts);

function find(file, type) {
  const at = file.indexOf(type) - 4;
  return at < 0 ? null : file.subarray(at, at + file.readUInt32BE(at));
}

export const turn = (quarterTurnsLeft) => box("irot", int(1, quarterTurnsLeft));
export const mirror = (axis) => box("imir", int(1, axis));
export const profile = (icc) => box("colr", "prof", icc);
/** About the centre. */
export const crop = (width, height) =>
  box(
    "clap",
    [width, 1, height, 1, 0, 1, 0, 1].map((value) => int(4, value)),
  );

/** A picture as a phone stores it: a grid of tiles, here all the one picture in `file`, with the grid's `properties`. */
export function tiled(file, width, height, ...properties) {
  const [type, brand, configuration] = find(file, "hvcC") ? ["hvc1", "heic", "hvcC"] : ["av01", "avif", "av1C"];
  const [columns, rows] = [Math.ceil(width / TILE), Math.ceil(height / TILE)];
  const tiles = Array.from({ length: columns * rows }, (_, i) => i + 2);
  const grid = join(int(2, 0), int(1, rows - 1), int(1, columns - 1), int(2, width), int(2, height));
  const coded = find(file, "mdat").subarray(8);
  const start = join(box("ftyp", brand, int(4, 0), "mif1", brand), box("mdat", grid, coded));
  const location = (id, data) => [
    int(2, id),
    int(2, 0),
    int(2, 1),
    int(4, start.lastIndexOf(data)),
    int(4, data.length),
  ];
  const info = (id, kind) => box("infe", int(1, 2), int(3, id === 1 ? 0 : 1), int(2, id), int(2, 0), kind, "\0");
  const size = (...sides) =>
    fullBox(
      "ispe",
      sides.map((side) => int(4, side)),
    );
  const uses = (id, indexes) => [int(2, id), int(1, indexes.length), indexes.map((index) => int(1, index))];
  const meta = fullBox(
    "meta",
    fullBox("hdlr", int(4, 0), "pict", Buffer.alloc(13)),
    fullBox("pitm", int(2, 1)),
    fullBox(
      "iloc",
      int(2, 0x4400),
      int(2, tiles.length + 1),
      location(1, grid),
      tiles.map((id) => location(id, coded)),
    ),
    fullBox(
      "iinf",
      int(2, tiles.length + 1),
      info(1, "grid"),
      tiles.map((id) => info(id, type)),
    ),
    fullBox(
      "iref",
      box(
        "dimg",
        int(2, 1),
        int(2, tiles.length),
        tiles.map((id) => int(2, id)),
      ),
    ),
    box(
      "iprp",
      box("ipco", find(file, configuration), size(TILE, TILE), size(width, height), properties),
      fullBox(
        "ipma",
        int(4, tiles.length + 1),
        uses(1, [3, ...properties.map((_, i) => 0x84 + i)]),
        tiles.map((id) => uses(id, [0x81, 2])),
      ),
    ),
  );
  return join(start, meta);
}
