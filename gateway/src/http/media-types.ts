import { LRUCache } from "lru-cache";
import Negotiator from "negotiator";
import { GRAPHQL_RESPONSE_TYPE, HttpError, JSON_TYPE } from "./failure.ts";

export const HTML_TYPE = "text/html; charset=utf-8";

const JSON_BODY = /^application\/json\s*(;\s*charset="?utf-?8"?\s*)?$/i;

/** Picks among `offers` by an Accept header. Clients send few distinct ones, so each is parsed once. */
function chooser(offers: string[]): (accept: string | undefined) => string | undefined {
  const chosen = new LRUCache<string, string>({
    max: 100,
    memoMethod: (accept) => new Negotiator({ headers: { accept } }).mediaType(offers) ?? "",
  });
  return (accept) => (accept ? chosen.memo(accept) || undefined : offers[0]);
}

export const responseType = chooser([JSON_TYPE, GRAPHQL_RESPONSE_TYPE]);
export const pageType = chooser([JSON_TYPE, GRAPHQL_RESPONSE_TYPE, HTML_TYPE]);

export const notAcceptable = (): HttpError =>
  new HttpError(406, "BAD_USER_INPUT", "Accept application/graphql-response+json or application/json.");

/** No form can send JSON, and a script on another origin can only after a preflight. That stops forged requests. */
export function requireJson(contentType = ""): void {
  if (JSON_BODY.test(contentType)) return;
  throw new HttpError(415, "BAD_USER_INPUT", 'A POST must have "Content-Type: application/json", in UTF-8.');
}
