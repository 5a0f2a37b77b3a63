import { createDomains } from "@hotboard/cli";
import type { GraphqlRequest } from "../load/request.ts";
import type { BenchSite } from "../site/open.ts";
import { inMemoryApollo } from "./apollo.ts";
import { callerOf, passThrough } from "./wiring.ts";

export interface Reference extends AsyncDisposable {
  /** Anything but clean data is an error. */
  data<Data>(request: GraphqlRequest): Promise<Data>;
}

/** Plain Apollo with no cache at all, in this process. It says what the right answer is. */
export async function openReference({ hotboard }: BenchSite): Promise<Reference> {
  const domains = createDomains({ ...hotboard, caches: passThrough });
  const apollo = inMemoryApollo({ ...hotboard, domains });
  await apollo.start();
  return {
    async data({ query, variables, token }) {
      const caller = await callerOf(domains, { authorization: token && `Bearer ${token}` });
      const { body } = await apollo.executeOperation(
        { query, variables },
        { contextValue: { caller: async () => caller } },
      );
      const text = JSON.stringify(body.kind === "single" && body.singleResult);
      const { data, errors } = JSON.parse(text);
      if (!data || errors) throw new Error(`${query} answered ${text.slice(0, 500)}`);
      return data;
    },
    async [Symbol.asyncDispose]() {
      await apollo.stop();
      for (const domain of domains.all) await domain.close?.();
    },
  };
}
