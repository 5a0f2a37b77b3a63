import { readFileSync } from "node:fs";
import { ApolloClient, HttpLink, InMemoryCache } from "@apollo/client";
import { type DocumentNode, getOperationAST, parse, separateOperations } from "graphql";
import * as app from "../../web/src/generated/operations.ts";
import type { GraphqlRequest, Reader } from "./request.ts";

export const APP_DOCUMENTS = {
  Home: app.HomeDocument,
  Board: app.BoardDocument,
  Article: app.ArticleDocument,
  RecordView: app.RecordViewDocument,
  LikeArticle: app.LikeArticleDocument,
  CreateComment: app.CreateCommentDocument,
  CreateArticle: app.CreateArticleDocument,
  UpdateArticle: app.UpdateArticleDocument,
};

type Name = keyof typeof APP_DOCUMENTS;
export type Documents = Record<Name, DocumentNode>;
/** Variables that an operation does not declare are left out. */
export type Operation = (variables: Record<string, unknown>, reader: Reader) => GraphqlRequest;
export type Operations = Record<Name, Operation>;

/** Another client's, for the same screens. */
export const OTHER_DOCUMENTS = separateOperations(
  parse(readFileSync(new URL("other-client.graphql", import.meta.url), "utf8")),
) as Documents;

/** What Chromium adds to a script's request to its own origin. */
const BROWSER_HEADERS = {
  connection: "keep-alive",
  "sec-ch-ua-platform": '"Linux"',
  "user-agent": "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36",
  "sec-ch-ua": '"Chromium";v="140", "Not=A?Brand";v="24"',
  "sec-ch-ua-mobile": "?0",
  origin: "https://board.example",
  "sec-fetch-site": "same-origin",
  "sec-fetch-mode": "cors",
  "sec-fetch-dest": "empty",
  referer: "https://board.example/boards/general",
  "accept-encoding": "gzip, deflate, br, zstd",
  "accept-language": "ko-KR,ko;q=0.9,en-US;q=0.8,en;q=0.7",
};

export async function asBrowserSends(documents: Documents): Promise<Operations> {
  const captured = Object.entries(documents).map(async ([name, document]) => [name, await capture(document)]);
  return Object.fromEntries(await Promise.all(captured));
}

/** Has Apollo Client, set up as the app sets it up, send the document once, and keeps its text and headers. */
async function capture(document: DocumentNode): Promise<Operation> {
  const sent = Promise.withResolvers<RequestInit>();
  const client = new ApolloClient({
    cache: new InMemoryCache(),
    link: new HttpLink({ fetch: (_, init) => (sent.resolve(init!), new Promise(() => {})) }),
    enhancedClientAwareness: { transport: false },
  });
  const definition = getOperationAST(document)!;
  if (definition.operation === "query") void client.query({ query: document });
  else void client.mutate({ mutation: document });

  const init = await sent.promise;
  const { query, operationName } = JSON.parse(init.body as string);
  const headers = { ...BROWSER_HEADERS, ...(init.headers as Record<string, string>) };
  const declared = definition.variableDefinitions!.map(({ variable }) => variable.name.value);
  return (offered, { token, address }) => {
    const variables: Record<string, unknown> = {};
    for (const name of declared) variables[name] = offered[name];
    return { query, operationName, variables, token, address, headers };
  };
}
