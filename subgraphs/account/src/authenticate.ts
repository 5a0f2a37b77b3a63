import type { Cache } from "@hotboard/cache";
import { type Authenticate, ReadScope, sessionEnded } from "@hotboard/core";
import type { AccountDeps } from "./context.ts";
import { outsideCredentials } from "./outside/credentials.ts";
import { digest } from "./secrets.ts";
import type { Credential } from "./stores/sessions.ts";
import { currentBan } from "./stores/users.ts";

/**
 * Runs before every signed-in request, and calls no store for a token that it has seen. Whatever revokes is in the
 * change feed. What ends by the clock alone, a session or a ban, is compared with the clock here and not in the cache.
 */
export function createAuthenticate(deps: AccountDeps, sessions: Cache<string, Credential>): Authenticate {
  const outside = outsideCredentials(deps);
  return async (token) => {
    // A JWT has dots, and a session's token has none.
    const found = await (outside && token.includes(".")
      ? outside(token)
      : sessions.get(digest(token), new ReadScope()));
    if (!found || found.expiresAt <= Date.now()) throw sessionEnded();
    const { id, role, sessionId, expiresAt } = found;
    return { id, role, sessionId, expiresAt, banned: currentBan(found) !== null };
  };
}
