/** Two names are the same name when their keys are equal: case, Unicode form, spacing and invisibles do not count. */
export function nameKey(name: string): string {
  return name
    .normalize("NFKC")
    .replaceAll(/[\p{Default_Ignorable_Code_Point}\p{Cf}\p{Cc}]/gu, "")
    .replaceAll(/[\s\u2800]+/g, " ")
    .trim()
    .toLowerCase()
    .toUpperCase()
    .toLowerCase()
    .normalize("NFKC");
}
