/** Column names compare without case, spaces, `_` and `-`. */
export const columnKey = (name: string): string =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll(/[\s_\p{Cf}-]/gu, "");
