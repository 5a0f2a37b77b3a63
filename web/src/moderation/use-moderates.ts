import { useQuery } from "@apollo/client/react";
import { useHasRole } from "../app/shell.ts";
import { AdminsDocument } from "../generated/operations.ts";

/** Whether the viewer may moderate this author's posts. A moderator may not touch an admin's. */
export function useModerates(author: { id: string } | null | undefined): boolean {
  const isAdmin = useHasRole("ADMIN");
  const isModerator = useHasRole("MODERATOR");
  // Asked once by each moderator, so that other readers' pages need not carry every author's role.
  const { data, loading } = useQuery(AdminsDocument, {
    skip: isAdmin || !isModerator,
    context: { queryDeduplication: true },
  });
  return isAdmin || (isModerator && !loading && !data?.users?.nodes.some(({ id }) => id === author?.id));
}
