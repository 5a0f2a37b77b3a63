import { useQuery } from "@apollo/client/react";
import { type Role, ShellDocument, type ShellFragment } from "../generated/operations.ts";

const RANK: Record<Role, number> = { MEMBER: 0, MODERATOR: 1, ADMIN: 2 };

/** The site, its boards and the viewer, as the last screen's query brought them. Undefined until the first answers. */
export function useShell(): Partial<ShellFragment> {
  return useQuery(ShellDocument, { fetchPolicy: "cache-only" }).data ?? {};
}

/** The page itself names the site, before the API has answered and when it cannot. */
export function useSiteName(): string | undefined {
  return useShell().site?.name ?? document.querySelector<HTMLMetaElement>("[property='og:site_name']")?.content;
}

/** Decides what to offer. The API decides what is allowed. A ban suspends every role. */
export function hasRole(me: ShellFragment["me"] | undefined, role: Role): boolean {
  return me != null && !me.user.ban && RANK[me.user.role] >= RANK[role];
}

export const useHasRole = (role: Role): boolean => hasRole(useShell().me, role);
