import { forbidden, HotboardError } from "./errors.ts";
import type { UserId } from "./ids.ts";

const RANK = { MEMBER: 0, MODERATOR: 1, ADMIN: 2 } as const;

export type Role = keyof typeof RANK;

export interface Viewer {
  id: UserId;
  role: Role;
  banned: boolean;
  /** Names the credential, without revealing it. */
  sessionId: string;
  /** When the credential ends, in milliseconds since 1970. */
  expiresAt: number;
}

/** Who sent a request, as the gateway established it. */
export interface Caller {
  viewer: Viewer | null;
  /** An IPv4 address, or an IPv6 /64. For limits and view windows; never stored. */
  address: string;
  userAgent: string;
  requestId: string;
}

/** Rejects with UNAUTHENTICATED unless the token is good now. The change feed must have been synced first. */
export type Authenticate = (token: string) => Promise<Viewer>;

export function hasRole(viewer: Pick<Viewer, "role"> | null, least: Role): boolean {
  return viewer !== null && RANK[viewer.role] >= RANK[least];
}

export const sessionEnded = (): HotboardError =>
  new HotboardError("UNAUTHENTICATED", "This session has ended, or never began. Sign in again.");

export const accountBanned = (): HotboardError =>
  forbidden("A banned account can only read, sign out and delete itself.", { reason: "BANNED" });
