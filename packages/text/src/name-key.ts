/**
 * Two names are the same name when their keys are equal: case, Unicode form, spacing and invisibles do not count.
 * JavaScript has no case folding; going through upper case gives its effect, so that ẞ, ß and ss meet.
 */
export function nameKey(name: string): string {
  return name
    .normalize("NFKC")
    .replaceAll(/[\p{Default_Ignorable_Code_Point}\p{Cf}\p{Cc}]/gu, "")
    .replaceAll(/[\s\u2800]+/g, " ")
    .trim()
    .toLowerCase()
    .toUpperCase()
    .toLowerCase()
    .replaceAll("ς", "σ")
    .normalize("NFKC");
}

/** The key to look a name up by. Text far longer than any name, even an imported one, gets a key that nobody has. */
export const lookupKey = (name: string): string => (name.length > 1000 ? " " : nameKey(name));
