const QUANTISATION_TABLE = 0xdb;
const START_OF_SCAN = 0xda;
const APP2 = 0xe2;
/** Of the standard's table for luminance, which is what quality 50 means. */
const STANDARD_TABLE_SUM = 3688;
const MOST_STEP = 255;

/** The quality setting that quantises about as coarsely as this file does. Anything finer would only store its noise. */
export function jpegQuality(file: Buffer): number {
  for (let at = 2; file[at] === 0xff && file[at + 1] !== START_OF_SCAN; at += 2 + file.readUInt16BE(at + 2)) {
    while (file[at + 1] === 0xff) at++;
    // The first table of a segment, if it is for luminance and has steps of one byte.
    if (file[at + 1] !== QUANTISATION_TABLE || file[at + 4] !== 0) continue;
    const steps = file.subarray(at + 5, at + 69);
    const percent = (100 * steps.reduce((sum, step) => sum + step, 0)) / STANDARD_TABLE_SUM;
    // Steps that were cut off at the largest hide how coarse the rest are, but the first is the last to be cut off.
    const scale = steps.includes(MOST_STEP) ? Math.max(percent, (100 * steps[0]!) / 16) : percent;
    return Math.max(1, Math.round(scale <= 100 ? 100 - scale / 2 : 5000 / scale));
  }
  return 100;
}

/** Says which colour space a JPEG's pixels are in, without touching them. A profile of several segments is left out. */
export function withProfile(file: Buffer, profile: Buffer): Buffer {
  const header = Buffer.from("\xFF\0\0\0ICC_PROFILE\0\x01\x01", "latin1");
  const length = header.length - 2 + profile.length;
  if (length > 0xffff) return file;
  header[1] = APP2;
  header.writeUInt16BE(length, 2);
  return Buffer.concat([file.subarray(0, 2), header, profile, file.subarray(2)]);
}
