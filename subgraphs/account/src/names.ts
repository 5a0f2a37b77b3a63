import { badInput, conflict, countCodePoints, type HotboardError, limits, quote, requireLine } from "@hotboard/core";
import { nameKey } from "@hotboard/text";
import { isReservedName } from "./reserved-names.ts";
import { BLANKS, type Skeletons, skeletonsOf } from "./skeletons.ts";

export interface Name extends Skeletons {
  name: string;
  nameKey: string;
}

/** These would garble or reverse the text around a name. */
const CONTROL = /[\p{Cc}\u202A-\u202E\u2066-\u2069]/u;
/** Not a mark, which needs something to sit on, nor a code point that no font can be expected to have. */
const DRAWN = /[\p{L}\p{N}\p{P}\p{S}]/u;
/** A browser resolves this in a profile's address, however it is escaped. */
const PARENT_PATH = "..";

export const nameOf = (name: string): Name => ({ name, nameKey: nameKey(name), ...skeletonsOf(name) });

/** Whether enough of a name shows for it to be read and clicked. */
export function isLegibleName(name: string): boolean {
  const shown = nameKey(name.replaceAll(BLANKS, " "));
  return countCodePoints(shown) >= limits.name.min && DRAWN.test(shown) && shown !== PARENT_PATH;
}

/** What anyone may be called, if the operator or an admin says so. */
export function requireName(text: string): Name {
  const name = requireLine("name", text, limits.name);
  if (CONTROL.test(name))
    throw badInput("name", '"name" contains a control character.', { reason: "INVALID_CHARACTER" });
  if (nameKey(name) === PARENT_PATH) {
    throw badInput("name", `"name" cannot be ${quote(name)}, which has no address.`, { reason: "NAME_RESERVED" });
  }
  if (!isLegibleName(name)) {
    throw badInput("name", `"name" must have at least ${limits.name.min} visible characters.`, {
      reason: "TOO_SHORT",
      ...limits.name,
    });
  }
  return nameOf(name);
}

/** What people may call themselves. */
export function requireMemberName(text: string): Name {
  const checked = requireName(text);
  if (!isReservedName(checked.name)) return checked;
  throw conflict("name", `The name ${quote(checked.name)} is reserved, or looks like one that is.`, {
    reason: "NAME_RESERVED",
  });
}

export const nameTaken = (name: string): HotboardError =>
  conflict("name", `The name ${quote(name)} is taken, or looks like one that is.`, { reason: "NAME_TAKEN" });
