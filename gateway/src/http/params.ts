import { hash } from "node:crypto";
import { badInput, HotboardError } from "@hotboard/core";
import { LRUCache } from "lru-cache";
import { type OperationParams, Refusal } from "../engine.ts";

type Json = Record<string, unknown>;

const utf8 = new TextDecoder("utf-8", { fatal: true });
const PERSISTED_CHARACTERS = 4_000_000;
const LONGEST_PERSISTED_QUERY = 100_000;

export function fromBody(body: Buffer): Json {
  let json: unknown;
  try {
    json = JSON.parse(utf8.decode(body));
  } catch {
    throw new HotboardError("BAD_USER_INPUT", "The request's body is not JSON in UTF-8.");
  }
  if (isObject(json)) return json;
  throw new HotboardError("BAD_USER_INPUT", "The request's body must be one JSON object; batches are not accepted.");
}

export function fromSearch(search: string): Json {
  const params = new URLSearchParams(search);
  const json = (name: string): unknown => {
    try {
      return JSON.parse(params.get(name) || "null");
    } catch {
      throw badInput(name, `"${name}" is not JSON.`);
    }
  };
  return {
    query: params.get("query"),
    operationName: params.get("operationName"),
    variables: json("variables"),
    extensions: json("extensions"),
  };
}

/** Checks a request's parameters, and speaks Apollo's protocol of automatic persisted queries. */
export class ParamsReader {
  readonly #persisted = new LRUCache<string, string>({
    maxSize: PERSISTED_CHARACTERS,
    maxEntrySize: LONGEST_PERSISTED_QUERY,
    sizeCalculation: (query) => 200 + query.length,
  });

  read({ query, operationName, variables, extensions }: Json): OperationParams {
    if (operationName != null && typeof operationName !== "string") throw mustBe("operationName", "a string");
    if (variables != null && !isObject(variables)) throw mustBe("variables", "an object");
    if (extensions != null && !isObject(extensions)) throw mustBe("extensions", "an object");
    if (extensions?.persistedQuery != null) query = this.#resolve(extensions.persistedQuery, query);
    if (typeof query !== "string") throw mustBe("query", "a string");
    return { query, operationName, variables };
  }

  #resolve(persistedQuery: unknown, query: unknown): unknown {
    const { version, sha256Hash } = persistedQuery as Json;
    if (version !== 1 || typeof sha256Hash !== "string") {
      throw mustBe("extensions.persistedQuery", "an object with version 1 and a sha256Hash");
    }
    if (typeof query === "string") {
      if (hash("sha256", query) !== sha256Hash) throw mustBe("sha256Hash", "the SHA-256 of the query, in hex");
      this.#persisted.set(sha256Hash, query);
    }
    const known = query ?? this.#persisted.get(sha256Hash);
    if (known !== undefined) return known;
    // Clients look for exactly this, and send the text.
    throw new Refusal([{ message: "PersistedQueryNotFound", extensions: { code: "PERSISTED_QUERY_NOT_FOUND" } }]);
  }
}

function isObject(value: unknown): value is Json {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function mustBe(name: string, what: string): HotboardError {
  return badInput(name, `"${name}" must be ${what}.`);
}
