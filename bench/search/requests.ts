import { fetchData } from "../load/request.ts";

export type Order = "RELEVANCE" | "NEWEST";

export interface Results {
  approximate: boolean;
  nodes: { article: { id: string } }[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

const SEARCH = `query Search($query: String!, $order: SearchOrder!, $after: String) {
  search(query: $query, order: $order, after: $after) {
    approximate
    nodes { article { id } title { text match } snippet { text match } }
    pageInfo { hasNextPage endCursor }
  }
}`;

export async function search(url: string, query: string, order: Order, after: string | null = null): Promise<Results> {
  return (await fetchData<{ search: Results }>(url, { query: SEARCH, variables: { query, order, after } })).search;
}

export const idsOf = ({ nodes }: Results): string[] => nodes.map(({ article }) => article.id);

/** Every article that holds the whole query. */
export async function everyMatch(url: string, query: string, order: Order): Promise<Set<string>> {
  const ids: string[] = [];
  for (let page: Results | undefined; page?.pageInfo.hasNextPage !== false;) {
    page = await search(url, query, order, page?.pageInfo.endCursor);
    if (!page.approximate) ids.push(...idsOf(page));
  }
  return new Set(ids);
}
