import { isId } from "@hotboard/core";
import type { RouteCall } from "@hotboard/subgraph-kit";

/** What the server can say of an address before the app runs: all that a crawler or a link preview sees. */
export interface Page {
  status: 200 | 404 | 503;
  path: string;
  title?: string;
  description?: string | null;
  type?: "article" | "profile";
}

/** The screens of web/src/app/routes.tsx that always exist. */
const FIXED_SCREENS =
  /^\/(|search|sign-in|sign-up|claim|liked|settings|notifications|moderation(\/(resolved|removed|members|log|boards))?)\/?$/;

/** The screens that exist only if the thing that they name does. */
const NAMED_SCREENS = [
  {
    path: /^\/articles\/([^/]+)(?:\/edit)?\/?$/,
    accepts: isId,
    type: "article",
    query: "query ($key: ID!) { page: article(id: $key) { title description: excerpt } }",
  },
  {
    path: /^\/boards\/([^/]+)(?:\/write)?\/?$/,
    accepts: Boolean,
    type: undefined,
    query: "query ($key: String!) { page: board(slug: $key) { title: name description } }",
  },
  {
    path: /^\/users\/([^/]+)\/?$/,
    accepts: Boolean,
    type: "profile",
    query: "query ($key: String!) { page: user(name: $key) { title: name description: bio } }",
  },
] as const;

export async function findPage(path: string, query: RouteCall["query"]): Promise<Page> {
  if (FIXED_SCREENS.test(path)) return { status: 200, path };

  const screen = NAMED_SCREENS.find((candidate) => candidate.path.test(path));
  const key = decodeSegment(screen?.path.exec(path)?.[1] ?? "");
  if (!screen?.accepts(key)) return { status: 404, path };

  const result = await query(screen.query, { key }).catch(() => undefined);
  const found = result?.data?.page as Pick<Page, "title" | "description"> | null | undefined;
  if (found) return { status: 200, path, type: screen.type, ...found };

  // A 404 during an outage would have search engines drop pages that exist.
  const failed = !result || result.errors?.some(({ extensions }) => extensions?.code !== "BAD_USER_INPUT");
  return { status: failed ? 503 : 404, path };
}

/** Empty for a segment that is not valid percent-encoding. */
export function decodeSegment(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return "";
  }
}
