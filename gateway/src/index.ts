import "./telemetry-off.ts";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { ApolloGateway } from "@apollo/gateway";
import { ApolloServer } from "@apollo/server";
import { publicError, ReadScope } from "@hotboard/core";
import type { SubgraphRequest } from "@hotboard/subgraph-kit";
import { buildSchema, getOperationAST, parse, validate } from "graphql";
import { compose } from "./compose.ts";
import type { GatewayDeps } from "./deps.ts";
import { type Engine, type OperationParams, Refusal } from "./engine.ts";
import { attachLive } from "./live/index.ts";

export { compose };

export interface Gateway extends AsyncDisposable {
  url: string;
}

export async function startGateway(deps: GatewayDeps): Promise<Gateway> {
  const { subgraphs, settings, changes, authenticate, log } = deps;
  const { sdl, apiSchema } = compose(subgraphs);
  const apollo = new ApolloServer<SubgraphRequest>({
    stopOnTerminationSignals: false,
    includeStacktraceInErrorResponses: false,
    gateway: new ApolloGateway({
      supergraphSdl: sdl,
      buildService: ({ name }) => ({
        process: ({ request, context }) =>
          subgraphs
            .find((s) => s.name === name)!
            .execute({ query: request.query!, variables: request.variables }, context as SubgraphRequest) as never,
      }),
    }),
  });
  await apollo.start();
  const engine: Engine = {
    schema: apiSchema,
    supergraph: buildSchema(sdl, { assumeValidSDL: true }),
    async identify(request, authorization) {
      await changes.sync();
      const viewer = authorization ? await authenticate(authorization.replace(/^Bearer /i, "")) : null;
      const address = String(request.headers["x-forwarded-for"] ?? request.socket.remoteAddress);
      return { viewer, address, userAgent: request.headers["user-agent"] ?? "", requestId: randomUUID() };
    },
    prepare(params) {
      const document = parse(params.query);
      const errors = validate(apiSchema, document);
      if (errors.length > 0) throw new Refusal(errors.map((error) => error.toJSON()));
      return {
        params,
        document,
        definition: getOperationAST(document, params.operationName)!,
        shared: !/viewer|\bme\b/.test(params.query),
      };
    },
    async admit() {},
    answer: async (operation, caller) => ({
      body: Buffer.from(JSON.stringify(await engine.execute(operation, caller, new ReadScope(performance.now())))),
    }),
    async execute({ params }, caller, scope) {
      const { body } = await apollo.executeOperation(params as never, { contextValue: { ...caller, scope } });
      return body.kind === "single" ? body.singleResult : {};
    },
  };
  const server = createServer(async (request, response) => {
    try {
      const caller = await engine.identify(request, request.headers.authorization);
      const url = new URL(request.url!, "http://localhost");
      if (url.pathname !== "/graphql") {
        const method = request.method === "HEAD" ? "GET" : request.method;
        for (const route of deps.routes) {
          if (
            route.method === method &&
            route.path.test(url.pathname) &&
            (await route.handle({ request, response, url, caller }))
          )
            return;
        }
        return void response.writeHead(404).end();
      }
      const { body } = await engine.answer(engine.prepare((await json(request)) as OperationParams), caller);
      response.writeHead(200, { "content-type": "application/json" }).end(body);
    } catch (error) {
      const shown = error instanceof Refusal ? error.errors : [publicError(error, log)];
      const errors = shown.map(({ message, extensions }) => ({ message, extensions }));
      response.writeHead(400, { "content-type": "application/json" }).end(JSON.stringify({ errors }));
    }
  });
  const live = attachLive(server, engine, deps);
  await once(server.listen(settings.port, settings.host), "listening");
  return {
    url: `http://${settings.host}:${(server.address() as AddressInfo).port}`,
    async [Symbol.asyncDispose]() {
      await live[Symbol.asyncDispose]();
      await server[Symbol.asyncDispose]();
      await apollo.stop();
    },
  };
}
