import { ApolloLink } from "@apollo/client";
import { mergeMap } from "rxjs";
import type { NextPageFragment } from "../generated/operations.ts";

export interface List {
  nodes: object[];
  pageInfo: NextPageFragment;
}

/** Given as `refill` in a query's context. */
export interface Refill {
  listOf(data: unknown): List | null | undefined;
  /** How far the reader had loaded it. */
  extent(): { rows?: number; lastRowId?: string | undefined };
}

export const idOf = (row: object | undefined): string | undefined => (row as { id?: string } | undefined)?.id;

/** Answers a query for a list's first page with as many as the reader had loaded, so that fetching it again drops none. */
export const refillLists = new ApolloLink((operation, forward) => {
  const { client, query, variables } = operation;
  const refill: Refill | undefined = operation.getContext().refill;
  if (!refill || variables.after) return forward(operation);

  return forward(operation).pipe(
    mergeMap(async (result) => {
      const list = result.data && refill.listOf(result.data);
      const pageSize = list?.nodes.length ?? 0;
      while (list?.pageInfo.hasNextPage && fallsShort(list, pageSize, refill.extent())) {
        const after = list.pageInfo.endCursor;
        const next = await client.query({
          query,
          variables: { ...variables, after },
          fetchPolicy: "no-cache",
          errorPolicy: "all",
        });
        if (!next.data) throw next.error;
        const page = refill.listOf(next.data);
        if (!page) break;
        list.nodes.push(...page.nodes);
        list.pageInfo = page.pageInfo;
      }
      return result;
    }),
  );
});

function fallsShort({ nodes }: List, pageSize: number, { rows = 0, lastRowId }: ReturnType<Refill["extent"]>): boolean {
  if (nodes.length < rows) return true;
  // New rows push the last one down, so it is looked for one page further.
  const mayFollow = lastRowId !== undefined && rows > pageSize && nodes.length < rows + pageSize;
  return mayFollow && !nodes.some((row) => idOf(row) === lastRowId);
}
