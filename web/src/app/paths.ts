export type Entrance = "sign-in" | "sign-up" | "claim";

type Params = Record<string, string | number | null | undefined>;

function withParams(path: string, params: Params): string {
  const given = Object.entries(params).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

/** A browser resolves `.` and `..` away, even when they are encoded. A space after a name does not count in a lookup. */
const nameSegment = (name: string): string => encodeURIComponent(name).replace(/^\.\.?$/, "$&%20");

export const paths = {
  home: (params: Params) => withParams("/", params),
  board: (slug: string, page = 1) =>
    withParams(`/boards/${encodeURIComponent(slug)}`, { page: page > 1 ? page : null }),
  write: (slug: string) => `/boards/${encodeURIComponent(slug)}/write`,
  article: (id: string) => `/articles/${id}`,
  edit: (id: string) => `/articles/${id}/edit`,
  comment: (articleId: string, id: string) => `/articles/${articleId}#comment-${id}`,
  user: (name: string, tab?: string) => withParams(`/users/${nameSegment(name)}`, { tab }),
  search: (params: Params) => withParams("/search", params),
  members: (params: Params) => withParams("/moderation/members", params),
  /** These come back to that address afterwards. */
  enter: (way: Entrance, from: string) => withParams(`/${way}`, { next: returnPath(from) }),
};

/** Always a path on this site, whatever the address bar was given. */
export function returnPath(address: string): string {
  const entering = /^\/(?:sign-in|sign-up|claim)(\?[^#]*)?(?:#|$)/.exec(address);
  const next = entering ? new URLSearchParams(entering[1]).get("next") : address;
  return next && /^\/(?![/\\\s])/.test(next) ? next : "/";
}
