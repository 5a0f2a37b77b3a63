import { hash, randomBytes } from "node:crypto";

/** A session's token or a claim code. */
export const newSecret = (): string => randomBytes(32).toString("base64url");

/** What is stored in a secret's place. 256 random bits cannot be guessed, so a quick hash is enough. */
export const digest = (secret: string): string => hash("sha256", secret, "base64url");
