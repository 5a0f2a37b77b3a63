import { ApolloGateway } from "@apollo/gateway";
import { ApolloServer } from "@apollo/server";
import { createDomains, localSubgraphs } from "@hotboard/cli";
import { ReadScope } from "@hotboard/core";
import { compose } from "@hotboard/gateway";

/** Every read goes to its store, so that the oracle cannot share a stale value with the gateway. */
const noCaches = ({ load }) => {
  const getMany = (keys) => load([...new Set(keys)]).then((values) => keys.map((key) => values.get(key) ?? null));
  return { peek: () => undefined, get: async (key) => (await getMany([key]))[0], getMany };
};

/** Apollo as it comes, on the same stores as a watched gateway, and with the same `intercept`. */
export async function startPlainApollo(watched, subgraphs?) {
  const domains = createDomains({ ...watched.hotboard, caches: noCaches });
  subgraphs ??= localSubgraphs({ ...watched.hotboard, domains });
  const gateway = new ApolloGateway({
    supergraphSdl: compose(subgraphs).sdl,
    buildService: ({ name }) => ({
      process: ({ request, context }) =>
        watched.intercept({ name, ...request }, () =>
          subgraphs.find((each) => each.name === name).execute(request, context),
        ),
    }),
  });
  const server = new ApolloServer({
    gateway,
    stopOnTerminationSignals: false,
    includeStacktraceInErrorResponses: false,
  });
  await server.start();
  return {
    async run({ token }, query, variables) {
      const viewer = token ? await domains.account.authenticate(token) : null;
      const contextValue = { viewer, address: "", userAgent: "", requestId: "", scope: new ReadScope() };
      return (await server.executeOperation({ query, variables }, { contextValue })).body.singleResult;
    },
    [Symbol.asyncDispose]: () => server.stop(),
  };
}

/** A whole result. Errors are sorted, since they come in the order in which fetches end. */
export function comparable({ data, errors = [], extensions }) {
  const sorted = (list) => list.map((each) => JSON.stringify(each)).sort();
  return {
    data: JSON.parse(JSON.stringify(data)),
    errors: sorted(
      errors.map(({ message, path, extensions: { serviceName, ...details } }) => ({ message, path, details })),
    ),
    valueCompletion: sorted(extensions?.valueCompletion?.map(({ message, path }) => ({ message, path })) ?? []),
  };
}
