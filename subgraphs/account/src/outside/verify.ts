import { HotboardError, type Log, type Settings, unavailable } from "@hotboard/core";
import type { JWTPayload, JWTVerifyGetKey } from "jose";
import { LRUCache } from "lru-cache";
import { digest } from "../secrets.ts";

const SESSION_PREFIX = "jwt:";
const CLOCK_TOLERANCE_SECONDS = 30;
/** A key that the provider withdraws stops working within these two together. */
const KEYS_MS = 300_000;
const VERIFIED_MS = 300_000;
/** A token with an unknown key makes Hotboard fetch the keys again, but at most this often. */
const REFETCH_MS = 1000;
/** The year 9999: PostgreSQL and JavaScript can both hold it. */
const LATEST_SECONDS = 253_402_300_799;

export interface OutsideToken {
  identityId: string;
  sessionId: string;
  /** Milliseconds since 1970; 0 if the token does not say. */
  issuedAt: number;
  expiresAt: number;
  /** What the provider calls the person, best first. */
  names: string[];
}

export const isOutsideSession = (sessionId: string): boolean => sessionId.startsWith(SESSION_PREFIX);

/** Null when the site has no outside provider. */
export function createVerifier(settings: Settings, log: Log): ((token: string) => Promise<OutsideToken>) | null {
  const { jwtIssuer: issuer, jwtAudience: audience, jwksUrl } = settings;
  if (!issuer && !audience && !jwksUrl) return null;
  if (!issuer || !audience || !jwksUrl) {
    const missing = !issuer ? "HOTBOARD_JWT_ISSUER" : !audience ? "HOTBOARD_JWT_AUDIENCE" : "HOTBOARD_JWKS_URL";
    const message = `${missing}: must be set too. Outside sign-in needs an issuer, an audience and a JWKS URL.`;
    throw new HotboardError("BAD_USER_INPUT", message);
  }
  const rules = { issuer, audience, requiredClaims: ["exp", "sub"], clockTolerance: CLOCK_TOLERANCE_SECONDS };
  let keys: Promise<JWTVerifyGetKey> | undefined;

  const verified = new LRUCache<string, OutsideToken, string>({
    max: 50_000,
    ttl: VERIFIED_MS,
    ignoreFetchAbort: true,
    async fetchMethod(_, __, { context: token }) {
      const { jwtVerify } = await import("jose");
      try {
        const { payload } = await jwtVerify(token, await (keys ??= remoteKeys(jwksUrl, log)), rules);
        return describe(token, payload);
      } catch (error) {
        if (error instanceof HotboardError) throw error;
        throw new HotboardError("UNAUTHENTICATED", `This token was refused: ${(error as Error).message}.`);
      }
    },
  });
  return (token) => verified.forceFetch(digest(token), { context: token });
}

/** A provider that is down says nothing about the token, so clients must not be told to discard it. */
async function remoteKeys(url: string, log: Log): Promise<JWTVerifyGetKey> {
  const { createRemoteJWKSet, errors } = await import("jose");
  const keys = createRemoteJWKSet(new URL(url), { cacheMaxAge: KEYS_MS, cooldownDuration: REFETCH_MS });
  const tokenFaults = [errors.JWKSNoMatchingKey, errors.JWKSMultipleMatchingKeys, errors.JOSENotSupported];
  let warnedAt = 0;
  return (header, token) =>
    keys(header, token).catch((err: unknown) => {
      if (tokenFaults.some((fault) => err instanceof fault)) throw err;
      if (Date.now() - warnedAt > 10_000) {
        warnedAt = Date.now();
        log.warn({ err }, "could not fetch the keys at HOTBOARD_JWKS_URL");
      }
      throw unavailable("The sign-in provider's keys could not be fetched. Try again shortly.", err);
    });
}

function describe(token: string, claims: JWTPayload): OutsideToken {
  const { iss, sub, iat = 0, exp = 0 } = claims;
  if (typeof sub !== "string" || sub === "") throw new Error('its "sub" claim names nobody');
  return {
    identityId: digest(JSON.stringify([iss, sub])),
    // Without the signature, which can be written in more than one valid way.
    sessionId: SESSION_PREFIX + digest(token.slice(0, token.lastIndexOf("."))),
    issuedAt: iat * 1000,
    expiresAt: Math.min(exp, LATEST_SECONDS) * 1000,
    names: [claims.preferred_username, claims.nickname, claims.name].filter((name) => typeof name === "string"),
  };
}
