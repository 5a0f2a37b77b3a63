import type { OperationVariables, TypedDocumentNode } from "@apollo/client";
import { useQuery } from "@apollo/client/react";
import { useEffect, useState } from "react";
import { useOnReconnect } from "../api/connection.ts";
import { idOf, type List, type Refill } from "../api/refill.ts";
import type { ShellFragment } from "../generated/operations.ts";
import { currentVisitId, readVisit, updateVisit, useVisitId } from "./visit.ts";

export interface ScreenQuery<Data, Variables = object> {
  data: Data | undefined;
  /** The data from before the variables changed. */
  previousData: Data | undefined;
  error: unknown;
  loading: boolean;
  /** It is shown as it was left, and the server has not been asked. */
  resumed: boolean;
  /** Never rejects: a failure shows up in `error`. */
  reload(variables?: Partial<Variables>): Promise<void>;
  loadMore(variables: Partial<Variables>): Promise<void>;
}

interface Options<Data> {
  /** The list that "Show more" extends. Fetching the screen again keeps it as long as it was. */
  list?(data: Data): List | null | undefined;
  /** Subscriptions bring the whole screen up to date, so neither Back nor a reconnection fetches it again. */
  live?: boolean;
}

/** A screen's one query. What the cache has is shown at once, while the server is asked. */
export function useScreen<Data extends ShellFragment, Variables extends OperationVariables>(
  document: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  { list: listOf, live = false }: Options<NoInfer<Data>> = {},
): ScreenQuery<Data, Variables> {
  const visitId = useVisitId();
  const [{ fetchPolicy, context }] = useState(() => ({
    fetchPolicy: live && visitId !== undefined ? ("cache-first" as const) : ("cache-and-network" as const),
    context: { refill: listOf && ({ listOf, extent: () => readVisit(currentVisitId()) } satisfies Refill) },
  }));
  const query = useQuery(document as TypedDocumentNode<ShellFragment, OperationVariables>, {
    variables,
    context,
    fetchPolicy,
    nextFetchPolicy: (_, { reason }) => (reason === "variables-changed" ? fetchPolicy : "cache-first"),
  });
  const { error, loading, client } = query;
  const [resumed] = useState(!loading);
  // A refresh that gets no answer leaves what was there.
  const data = (query.data ?? (error && client.readQuery({ query: document, variables })) ?? undefined) as
    | Data
    | undefined;

  const rows = data && !loading && !error ? listOf?.(data)?.nodes : undefined;
  useEffect(() => {
    if (visitId && rows) updateVisit(visitId, { rows: rows.length, lastRowId: idOf(rows.at(-1)) });
  }, [visitId, rows]);

  const reload = async (changed?: Partial<Variables>): Promise<void> => {
    await query.refetch(changed).catch(() => {});
  };
  useOnReconnect(() => {
    if (error || !live) void reload();
  });

  return {
    data,
    previousData: query.previousData as Data | undefined,
    error,
    loading,
    resumed,
    reload,
    async loadMore(cursor) {
      const page = await query.fetchMore({ variables: cursor, errorPolicy: "all" });
      if (!page.data) throw page.error;
    },
  };
}
