import "./telemetry-off.ts";
import { ApolloGateway } from "@apollo/gateway";
import { ApolloServer, HeaderMap } from "@apollo/server";
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from "@apollo/server/plugin/disabled";
import { ApolloServerPluginLandingPageLocalDefault } from "@apollo/server/plugin/landingPage/default";
import { limits, type Log, publicError } from "@hotboard/core";
import type { Subgraph, SubgraphFetch } from "@hotboard/subgraph-kit";
import type { FormattedExecutionResult, GraphQLFormattedError } from "graphql";

export interface ApolloContext {
  /** Never rejects. */
  fetch(subgraph: Subgraph, fetch: SubgraphFetch): Promise<FormattedExecutionResult>;
}

export interface Apollo extends AsyncDisposable {
  /** The operation must be valid. */
  execute(query: string, variables: Record<string, unknown>, context: ApolloContext): Promise<FormattedExecutionResult>;
  sandboxPage(): Promise<string>;
}

/** Apollo Gateway inside Apollo Server, with everything off that would report to Apollo, whatever the environment says. */
export async function startApollo(supergraphSdl: string, subgraphs: Subgraph[], log: Log): Promise<Apollo> {
  const logger = log.child({}, { level: log.isLevelEnabled("error") ? "error" : "silent" });
  const gateway = new ApolloGateway({
    supergraphSdl,
    logger,
    __exposeQueryPlanExperimental: false,
    experimental_approximateQueryPlanStoreMiB: 4,
    buildService({ name }) {
      const subgraph = subgraphs.find((candidate) => candidate.name === name)!;
      return {
        process: ({ request: { query, variables }, context }) =>
          (context as ApolloContext).fetch(subgraph, { query: query!, variables }) as never,
      };
    },
  });
  const server = new ApolloServer<ApolloContext>({
    gateway,
    logger,
    introspection: true,
    stopOnTerminationSignals: false,
    includeStacktraceInErrorResponses: false,
    dangerouslyDisableValidation: true,
    documentStore: null,
    persistedQueries: false,
    csrfPrevention: false,
    formatError: (formatted, cause) => toPublic(formatted, cause, log),
    plugins: [
      ApolloServerPluginUsageReportingDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginInlineTraceDisabled(),
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginLandingPageLocalDefault({ embed: { runTelemetry: false } }),
    ],
  });
  await server.start();

  return {
    async execute(query, variables, contextValue) {
      const { body } = await server.executeOperation({ query, variables }, { contextValue });
      if (body.kind !== "single") throw new Error("Apollo answered in parts.");
      const { errors, data, extensions } = body.singleResult;
      const nulls = extensions?.valueCompletion as GraphQLFormattedError[] | undefined;
      const valueCompletion = nulls?.slice(0, limits.errors).map(({ message, path }) => ({ message, path }));
      return { ...(errors && { errors }), data, ...(valueCompletion && { extensions: { valueCompletion } }) };
    },
    async sandboxPage() {
      const { body } = await server.executeHTTPGraphQLRequest({
        httpGraphQLRequest: { method: "GET", headers: new HeaderMap([["accept", "text/html"]]), search: "", body: {} },
        context: () => Promise.reject(new Error("The sandbox page runs no operation.")),
      });
      return body.kind === "complete" ? body.string : "";
    },
    [Symbol.asyncDispose]: () => server.stop(),
  };
}

/** Subgraphs have made their own errors fit to show. Any other error is a fault in the gateway. */
function toPublic(
  { message, path, extensions }: GraphQLFormattedError,
  cause: unknown,
  log: Log,
): GraphQLFormattedError {
  const { serviceName, ...details } = extensions ?? {};
  if (serviceName && details.code !== "DOWNSTREAM_SERVICE_ERROR") return { message, path, extensions: details };
  const shown = publicError(cause, log);
  return { message: shown.message, path, extensions: { ...shown.extensions } };
}
