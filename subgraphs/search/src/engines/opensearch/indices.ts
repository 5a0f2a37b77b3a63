import type { Client } from "@opensearch-project/opensearch";
import type { Term } from "../../text/terms.ts";
import type { Document } from "../engine.ts";

export const toToken = (term: Term): string => term.toString(36);

/** Text arrives already cut into terms, so both engines find the same posts, and OpenSearch needs no plugin. */
const TERMS = { type: "text", analyzer: "whitespace", index_options: "freqs" } as const;

const DEFINITION = {
  settings: {
    index: {
      number_of_shards: 1,
      auto_expand_replicas: "0-1",
      // A search for the newest matches can stop as soon as its page is full.
      sort: { field: "id", order: "desc" },
    },
  },
  mappings: {
    dynamic: "strict",
    _source: { enabled: false },
    properties: {
      id: { type: "long" },
      fingerprint: { type: "integer", index: false },
      text: TERMS,
      title: { ...TERMS, norms: false },
      filters: { type: "keyword", doc_values: false },
    },
  },
} as const;

export const toSource = ({ id, fingerprint, text, title, filters }: Document): object => ({
  id,
  fingerprint,
  text: text.map(toToken).join(" "),
  title: title.map(toToken).join(" "),
  filters: filters.map(toToken),
});

/**
 * Makes the index behind an alias unless it is there, and returns its UUID. Writes insist on the alias:
 * otherwise OpenSearch would answer a lost index by making one up, with mappings of its own.
 */
export async function openIndex(client: Client, alias: string): Promise<string> {
  const index = `${alias}-index`;
  const { body } = await client.indices.getSettings({ index, ignore_unavailable: true });
  const uuid = body[index]?.settings?.index?.uuid;
  if (uuid) return uuid;
  try {
    await client.indices.create({ index, body: { ...DEFINITION, aliases: { [alias]: {} } } }, { requestTimeout: 8000 });
  } catch (error) {
    if (!String(error).includes("resource_already_exists_exception")) throw error;
  }
  return openIndex(client, alias);
}
