/** Roughly how many bytes of heap a value holds. A part that it holds twice counts twice. */
export function sizeOf(value: unknown): number {
  if (typeof value === "string") return 16 + 2 * value.length;
  if (typeof value !== "object" || value === null) return 8;
  if (ArrayBuffer.isView(value)) return 100 + value.byteLength;
  let size = 32;
  if (Symbol.iterator in value) for (const item of value as Iterable<unknown>) size += 8 + sizeOf(item);
  else for (const key in value) size += 8 + sizeOf((value as Record<string, unknown>)[key]);
  return size;
}
