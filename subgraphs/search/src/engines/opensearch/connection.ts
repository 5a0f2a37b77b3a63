import { unavailable } from "@hotboard/core";
import type { Client } from "@opensearch-project/opensearch";

const TIMEOUT_MS = 3000;

export interface Connection {
  /** Runs requests. When OpenSearch is down, slow, full or without its index, the failure is UNAVAILABLE. */
  call<Result>(requests: (client: Client) => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

/** The client is slow to load, so that waits for its first use. It talks to this one address, and finds no others. */
export function connect(url: string): Connection {
  let loading: Promise<Client> | undefined;
  const load = async (): Promise<Client> => {
    const library = await import("@opensearch-project/opensearch");
    return new library.Client({ node: url, requestTimeout: TIMEOUT_MS, maxRetries: 0 });
  };
  return {
    async call(requests) {
      const client = await (loading ??= load());
      try {
        return await requests(client);
      } catch (error) {
        const { errors } = await import("@opensearch-project/opensearch");
        const isOurMistake = error instanceof errors.ResponseError && error.statusCode === 400;
        if (isOurMistake || !(error instanceof errors.OpenSearchClientError)) throw error;
        // The client's error holds the whole request, and the address with its password.
        throw unavailable("Search is unavailable. Try again shortly.", new Error(`OpenSearch: ${error.message}`));
      }
    },
    close: async () => (await loading)?.close(),
  };
}
