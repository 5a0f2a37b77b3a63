import { badInput, conflict, countCodePoints, type HotboardError, limits, quote, requireLine } from "@hotboard/core";
import { nameKey } from "@hotboard/text";

export interface Name {
  name: string;
  nameKey: string;
}

/** These would garble or reverse the text around a name. */
const CONTROL = /[\p{Cc}\u202A-\u202E\u2066-\u2069]/u;

export function requireName(text: string): Name {
  const name = requireLine("name", text, limits.name);
  if (CONTROL.test(name))
    throw badInput("name", '"name" contains a control character.', { reason: "INVALID_CHARACTER" });
  const key = nameKey(name);
  if (countCodePoints(key) < limits.name.min) {
    throw badInput("name", `"name" must have at least ${limits.name.min} visible characters.`, {
      reason: "TOO_SHORT",
      ...limits.name,
    });
  }
  return { name, nameKey: key };
}

export const nameTaken = (name: string): HotboardError =>
  conflict("name", `The name ${quote(name)} is taken. Case, Unicode form and invisible characters do not count.`, {
    reason: "NAME_TAKEN",
  });
