import { argon2, randomBytes, timingSafeEqual } from "node:crypto";
import { availableParallelism } from "node:os";
import { promisify } from "node:util";
import { HotboardError, Lane, limits, requireText } from "@hotboard/core";
import { createPace } from "./pacing.ts";

interface Recipe {
  /** In KiB. */
  memory: number;
  passes: number;
  parallelism: number;
  nonce: Buffer;
  tagLength: number;
}

/** OWASP's recommendation for Argon2id. A hash names its own cost, so raising this one breaks no password. */
const COST = { memory: 19_456, passes: 2, parallelism: 1 };
const PHC = /^\$argon2id\$v=19\$m=(\d+),t=(\d+),p=(\d+)\$([\w+/]+)\$([\w+/]+)$/;
const LONGEST_QUEUE = 100;

// Cores and Node's four pool threads belong to the process, and hashing takes at most half of either.
const hashing = new Lane(availableParallelism() >= 4 ? 2 : 1);
const paced = createPace();

const newRecipe = (): Recipe => ({ ...COST, nonce: randomBytes(16), tagLength: 32 });
const unpadded = (bytes: Buffer): string => bytes.toString("base64").replace(/=+$/, "");

/** A `trusted` caller has known the password before. They go first, and have room when guesses have filled the queue. */
function derive(password: string, recipe: Recipe, trusted: boolean): Promise<Buffer> {
  if (hashing.waiting >= (trusted ? 2 : 1) * LONGEST_QUEUE) {
    const refusal = `${LONGEST_QUEUE} passwords are waiting to be checked. Try again in a moment.`;
    throw new HotboardError("RATE_LIMITED", refusal, { retryAfterSeconds: 3 });
  }
  // Keyboards differ in whether they compose Hangul and accents.
  const message = password.normalize("NFKC");
  return hashing.run(() => paced(() => promisify(argon2)("argon2id", { ...recipe, message })), trusted ? 0 : 1);
}

/** Checks the length of a new password, and gives its hash in PHC format. */
export async function hashPassword(field: string, password: string, trusted = false): Promise<string> {
  const recipe = newRecipe();
  const tag = await derive(requireText(field, password, limits.password), recipe, trusted);
  const cost = `m=${recipe.memory},t=${recipe.passes},p=${recipe.parallelism}`;
  return `$argon2id$v=19$${cost}$${unpadded(recipe.nonce)}$${unpadded(tag)}`;
}

/** Without a hash it does the same work, so its speed does not tell which accounts have a password. */
export async function matchesPassword(password: string, stored: string | null, trusted: boolean): Promise<boolean> {
  const [, memory, passes, parallelism, nonce, tag] = PHC.exec(stored ?? "") ?? [];
  if (!nonce || !tag) return derive(password, newRecipe(), trusted).then(() => false);
  const expected = Buffer.from(tag, "base64");
  const recipe = {
    memory: Number(memory),
    passes: Number(passes),
    parallelism: Number(parallelism),
    nonce: Buffer.from(nonce, "base64"),
    tagLength: expected.length,
  };
  return timingSafeEqual(await derive(password, recipe, trusted), expected);
}
