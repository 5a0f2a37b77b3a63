import { accountBanned, type Caller, forbidden, hasRole, HotboardError, type Role, type Viewer } from "@hotboard/core";

/** Signed in, even if banned. */
export function requireViewer({ viewer }: Pick<Caller, "viewer">): Viewer {
  if (!viewer) throw new HotboardError("UNAUTHENTICATED", "Sign in to do this.");
  return viewer;
}

/** Signed in and not banned. */
export function requireMember(caller: Pick<Caller, "viewer">): Viewer {
  const viewer = requireViewer(caller);
  if (viewer.banned) throw accountBanned();
  return viewer;
}

export function requireRole(caller: Pick<Caller, "viewer">, least: Role): Viewer {
  const viewer = requireMember(caller);
  if (!hasRole(viewer, least))
    throw forbidden(`Only ${least.toLowerCase()}s may do this.`, { reason: "ROLE_REQUIRED" });
  return viewer;
}
