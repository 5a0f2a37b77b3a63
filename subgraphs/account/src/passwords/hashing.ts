import { argon2, randomBytes, timingSafeEqual } from "node:crypto";
import { availableParallelism } from "node:os";
import { promisify } from "node:util";
import { HotboardError, limits, requireText } from "@hotboard/core";
import pLimit from "p-limit";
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
const hashing = pLimit(availableParallelism() >= 4 ? 2 : 1);
const paced = createPace();

const newRecipe = (): Recipe => ({ ...COST, nonce: randomBytes(16), tagLength: 32 });
const unpadded = (bytes: Buffer): string => bytes.toString("base64").replace(/=+$/, "");

function derive(password: string, recipe: Recipe): Promise<Buffer> {
  if (hashing.pendingCount >= LONGEST_QUEUE) {
    const refusal = `${LONGEST_QUEUE} passwords are waiting to be checked. Try again in a moment.`;
    throw new HotboardError("RATE_LIMITED", refusal, { retryAfterSeconds: 3 });
  }
  // Keyboards differ in whether they compose Hangul and accents.
  const message = password.normalize("NFKC");
  return hashing(() => paced(() => promisify(argon2)("argon2id", { ...recipe, message })));
}

/** Checks the length of a new password, and gives its hash in PHC format. */
export async function hashPassword(field: string, password: string): Promise<string> {
  const recipe = newRecipe();
  const tag = await derive(requireText(field, password, limits.password), recipe);
  const cost = `m=${recipe.memory},t=${recipe.passes},p=${recipe.parallelism}`;
  return `$argon2id$v=19$${cost}$${unpadded(recipe.nonce)}$${unpadded(tag)}`;
}

/** Without a hash it does the same work, so its speed does not tell which accounts have a password. */
export async function matchesPassword(password: string, stored: string | null): Promise<boolean> {
  const [, memory, passes, parallelism, nonce, tag] = PHC.exec(stored ?? "") ?? [];
  if (!nonce || !tag) return derive(password, newRecipe()).then(() => false);
  const expected = Buffer.from(tag, "base64");
  const actual = await derive(password, {
    memory: Number(memory),
    passes: Number(passes),
    parallelism: Number(parallelism),
    nonce: Buffer.from(nonce, "base64"),
    tagLength: expected.length,
  });
  return timingSafeEqual(actual, expected);
}
