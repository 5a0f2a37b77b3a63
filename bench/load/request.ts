import { request as send } from "undici";

export interface GraphqlRequest {
  query: string;
  operationName?: string;
  variables?: Record<string, unknown>;
  token?: string;
  /** Sent as `X-Forwarded-For`. */
  address?: string;
  /** By default, the fewest that a client needs. */
  headers?: Record<string, string>;
  /** By default, `/graphql`. */
  path?: string;
}

export type Reader = Pick<GraphqlRequest, "token" | "address">;

const FEWEST_HEADERS = {
  "content-type": "application/json",
  "user-agent": "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0",
};

// A load repeats a few long texts and sets of headers, so each is encoded once.
const encodedQueries = new Map<string, string>();
const encodedHeaders = new Map<Record<string, string>, string>();

function jsonBytes(value: unknown): string {
  const json = JSON.stringify(value);
  return Buffer.byteLength(json) === json.length ? json : Buffer.from(json).toString("latin1");
}

/** Each character is a byte: written as `latin1`, it is only copied. */
export function toHttp(host: string, request: GraphqlRequest): string {
  const { query, operationName, variables = {}, token, address, headers = FEWEST_HEADERS, path = "/graphql" } = request;
  if (!encodedQueries.has(query)) encodedQueries.set(query, jsonBytes(query));
  if (!encodedHeaders.has(headers)) {
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    encodedHeaders.set(headers, lines.join(""));
  }
  const name = operationName ? `"operationName":"${operationName}",` : "";
  const body = `{${name}"variables":${jsonBytes(variables)},"query":${encodedQueries.get(query)}}`;
  return (
    `POST ${path} HTTP/1.1\r\nhost: ${host}\r\ncontent-length: ${body.length}\r\n` +
    encodedHeaders.get(headers) +
    (token ? `authorization: Bearer ${token}\r\n` : "") +
    (address ? `x-forwarded-for: ${address}\r\n` : "") +
    `\r\n${body}`
  );
}

/** The response's text. Anything but clean data is an error. */
export async function fetchText(url: string, request: GraphqlRequest): Promise<string> {
  const { query, operationName, variables, token, address, headers = FEWEST_HEADERS } = request;
  const response = await send(`${url}/graphql`, {
    method: "POST",
    headers: {
      ...headers,
      connection: undefined,
      authorization: token && `Bearer ${token}`,
      "x-forwarded-for": address,
    },
    body: JSON.stringify({ operationName, variables, query }),
  });
  const text = await response.body.text();
  if (response.statusCode === 200 && !text.includes('"errors":') && !text.includes('"valueCompletion":')) return text;
  throw new Error(`${operationName ?? query} answered ${response.statusCode} ${text.slice(0, 500)}`);
}

export async function fetchData<Data>(url: string, request: GraphqlRequest): Promise<Data> {
  return JSON.parse(await fetchText(url, request)).data;
}
