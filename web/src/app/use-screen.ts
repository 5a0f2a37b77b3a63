import type { OperationVariables, TypedDocumentNode } from "@apollo/client";
import { useQuery } from "@apollo/client/react";
import { useMemo } from "react";
import { useOnReconnect } from "../api/connection.ts";
import type { ShellFragment } from "../generated/operations.ts";
import { isRevisit } from "./scroll.ts";

export interface ScreenQuery<Data, Variables = object> {
  data: Data | undefined;
  error: unknown;
  loading: boolean;
  /** Never rejects: a failure shows up in `error`. */
  reload(variables?: Partial<Variables>): Promise<void>;
  loadMore(variables: Partial<Variables>): Promise<void>;
}

/** A screen's one query. A screen that is wholly `live` is brought up to date by its subscriptions instead. */
export function useScreen<Data extends ShellFragment, Variables extends OperationVariables>(
  document: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  { live = false } = {},
): ScreenQuery<Data, Variables> {
  // Back shows a screen as it was left, with every page that had been loaded. A link asks the server again.
  const request = JSON.stringify(variables);
  const fetchPolicy = useMemo(() => (isRevisit() ? "cache-first" : "cache-and-network"), [request]);
  const query = useQuery(document as TypedDocumentNode<ShellFragment, OperationVariables>, {
    variables,
    fetchPolicy,
    nextFetchPolicy: "cache-first",
  });

  const reload = async (changed?: Partial<Variables>): Promise<void> => {
    await query.refetch(changed).catch(() => {});
  };
  useOnReconnect(() => {
    if (query.error || !live) void reload();
  });

  return {
    data: query.data as Data | undefined,
    error: query.error,
    loading: query.loading,
    reload,
    async loadMore(cursor) {
      const { data, error } = await query.fetchMore({ variables: cursor, errorPolicy: "all" });
      if (!data) throw error;
    },
  };
}
