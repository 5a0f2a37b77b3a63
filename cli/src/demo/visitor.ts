import type { Role, UserId } from "@hotboard/core";
import type { Hotboard } from "../hotboard.ts";
import { upTo } from "./community.ts";

/** Views from anything that does not look like a browser are not counted. */
const BROWSER = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0";

/** Someone using the public API. Throws its first error. */
export type Visitor = <Data>(query: string, variables?: object) => Promise<Data>;

/** Each visitor claims an address of their own, from a range kept for testing, which the demo's gateway believes. */
export function visitor(url: string, token?: string): Visitor {
  const headers = {
    "content-type": "application/json",
    "user-agent": BROWSER,
    "x-forwarded-for": `198.18.${upTo(256)}.${upTo(256)}`,
    ...(token && { authorization: `Bearer ${token}` }),
  };
  return async <Data>(query: string, variables?: object) => {
    const response = await fetch(`${url}/graphql`, {
      method: "POST",
      headers,
      body: JSON.stringify({ query, variables }),
      signal: AbortSignal.timeout(10_000),
    });
    const { data, errors } = (await response.json()) as { data: Data; errors?: { message: string }[] };
    if (errors) throw new Error(errors[0]?.message);
    return data;
  };
}

/** A visitor with a session on that account, which is made if need be. It has no password, so nobody else can use it. */
export async function member({ domains }: Hotboard, url: string, name: string, role: Role): Promise<Visitor> {
  const { user } = await visitor(url)<{ user: { id: UserId } | null }>(
    "query ($name: String!) { user(name: $name) { id } }",
    { name },
  );
  const id = user?.id ?? (await domains.account.addUser({ name, role, password: null }));
  return visitor(url, (await domains.account.openSession(id)).token);
}
