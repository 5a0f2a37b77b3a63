import { unavailable } from "@hotboard/core";
import type { API } from "@opensearch-project/opensearch";
import { CORPORA, type Corpus, type Engine } from "../engine.ts";
import { connect } from "./connection.ts";
import { openIndex, toSource, toToken } from "./indices.ts";
import { matchesBefore, scoredMatches } from "./queries.ts";

const NEWEST_FIRST = { id: "desc" } as const;
/** The most that OpenSearch returns at once. */
const LARGEST_PAGE = 10_000;
const BULK_CHARACTERS = 4 * 2 ** 20;
/** Below the time for which the worker's transaction may stand idle. */
const WRITE_TIMEOUT_MS = 8000;

export function createOpenSearchEngine(url: string, siteId: string): Engine {
  const { call, close } = connect(url);
  const aliasOf = (corpus: Corpus): string => `hotboard-${siteId}-${corpus}`;
  const open = (corpus: Corpus): Promise<string> => call((client) => openIndex(client, aliasOf(corpus)));

  /** A site's index is made by its first post, so a missing one is an empty one. */
  async function search(corpus: Corpus, body: API.Search_RequestBody) {
    const request = { index: aliasOf(corpus), ignore_unavailable: true, allow_partial_search_results: false };
    const response = await call((client) => client.search({ ...request, body: { ...body, track_total_hits: false } }));
    return response.body.hits.hits.map(({ _id, fields }) => ({ id: _id!, fields }));
  }

  async function bulk(corpus: Corpus, lines: string, refresh: boolean): Promise<void> {
    const request = { index: aliasOf(corpus), require_alias: true, refresh, body: lines as never };
    const { body } = await call((client) => client.bulk(request, { requestTimeout: WRITE_TIMEOUT_MS }));
    const failed = body.errors && body.items.flatMap((item) => Object.values(item)).find(({ error }) => error);
    if (!failed) return;
    const cause = new Error(`OpenSearch refused ${corpus} ${failed._id}: ${failed.error?.reason}`);
    throw failed.status === 400 ? cause : unavailable("The search index cannot be written to.", cause);
  }

  return {
    async newest(_, selection, before, size) {
      const hits = await search(selection.corpus, {
        query: matchesBefore(selection, before),
        sort: [NEWEST_FIRST],
        size,
      });
      return hits.map(({ id }) => id);
    },

    async best(_, selection, ranking) {
      const query = scoredMatches(selection, ranking);
      const hits = await search(selection.corpus, { query, sort: ["_score", NEWEST_FIRST], size: ranking.limit });
      return hits.map(({ id }) => id);
    },

    /** Asks for the statistics of a made-up document that has these terms. */
    async count(_, { corpus, field }, terms) {
      const request = { index: aliasOf(corpus), term_statistics: true, positions: false, offsets: false };
      const doc = { [field]: terms.map(toToken).join(" ") };
      const { body } = await call((client) => client.termvectors({ ...request, body: { doc } }, { ignore: [404] }));
      const found = body.term_vectors?.[field]?.terms ?? {};
      const counts = terms.map((term) => [term, found[toToken(term)]?.doc_freq ?? 0] as const);
      return new Map(counts.filter(([, posts]) => posts > 0));
    },

    async fingerprints(_, corpus, { from, before }) {
      const found: { id: string; fingerprint: number }[] = [];
      for (let below: string | undefined = before; below;) {
        const query = { range: { id: { gte: from, lt: below } } };
        const hits = await search(corpus, {
          query,
          sort: [NEWEST_FIRST],
          size: LARGEST_PAGE,
          docvalue_fields: ["fingerprint"],
        });
        for (const { id, fields } of hits) found.push({ id, fingerprint: (fields!.fingerprint as number[])[0]! });
        below = hits[LARGEST_PAGE - 1]?.id;
      }
      return found;
    },

    async replace(_, corpus, ids, documents) {
      await open(corpus);
      const gone = new Set(ids);
      let lines = "";
      for await (const document of documents) {
        if (lines.length > BULK_CHARACTERS) {
          await bulk(corpus, lines, false);
          lines = "";
        }
        gone.delete(document.id);
        lines += `${JSON.stringify({ index: { _id: document.id } })}\n${JSON.stringify(toSource(document))}\n`;
      }
      for (const id of gone) lines += `${JSON.stringify({ delete: { _id: id } })}\n`;
      await bulk(corpus, lines, true);
    },

    identity: async () => `opensearch ${await Promise.all(CORPORA.map(open))}`,
    close,
  };
}
