import { request as send } from "undici";

export interface GraphqlRequest {
  query: string;
  variables?: Record<string, unknown>;
  token?: string;
  /** Sent as `X-Forwarded-For`. */
  address?: string;
}

const BROWSER = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0";

export function headersOf({ token, address }: GraphqlRequest): Record<string, string> {
  return {
    "content-type": "application/json",
    "user-agent": BROWSER,
    ...(token && { authorization: `Bearer ${token}` }),
    ...(address && { "x-forwarded-for": address }),
  };
}

export const bodyOf = ({ query, variables }: GraphqlRequest): string => JSON.stringify({ query, variables });

/** The response's text. Anything but clean data is an error. */
export async function fetchText(url: string, request: GraphqlRequest): Promise<string> {
  const response = await send(`${url}/graphql`, { method: "POST", headers: headersOf(request), body: bodyOf(request) });
  const text = await response.body.text();
  if (response.statusCode === 200 && !text.includes('"errors":') && !text.includes('"valueCompletion":')) return text;
  throw new Error(`${request.query} answered ${response.statusCode} ${text.slice(0, 500)}`);
}

export async function fetchData<Data>(url: string, request: GraphqlRequest): Promise<Data> {
  return JSON.parse(await fetchText(url, request)).data;
}
