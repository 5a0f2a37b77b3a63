export const PATH_STEP_BYTES = 8;

/** A comment's place in its tree: its parent's path, then its own id. Byte order is reading order. */
export function commentPath(parentPath: Buffer | null, id: string | bigint): Buffer {
  const step = Buffer.allocUnsafe(PATH_STEP_BYTES);
  step.writeBigInt64BE(BigInt(id));
  return parentPath ? Buffer.concat([parentPath, step]) : step;
}

/** The ids in a path, from the top-level comment down to the comment itself. */
export function idsInPath(path: Buffer): string[] {
  return Array.from({ length: path.length / PATH_STEP_BYTES }, (_, i) =>
    String(path.readBigInt64BE(i * PATH_STEP_BYTES)),
  );
}
