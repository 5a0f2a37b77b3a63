import type { Gateway, RequestReport } from "@hotboard/gateway";
import type { BatchReport } from "@hotboard/workers";
import type { GraphQLFormattedError } from "graphql";

/** `local` is a subgraph's own work. `remote` is a gateway's call to another process, with its time on the wire. */
export type Place = "local" | "remote";

export interface FetchReport {
  subgraph: string;
  place: Place;
  requestId: string;
  startedAt: number;
  errors: readonly GraphQLFormattedError[] | undefined;
}

/** Logs, metrics or traces. Each is told of work at the moment that it ends, and must not throw. */
export interface Sink {
  request(report: RequestReport): void;
  batch(report: BatchReport): void;
  fetch?(report: FetchReport): void;
  schedule?(name: string, failed: boolean): void;
  gateway?(gateway: Gateway): void;
}

/** An error's message may quote what the client sent, so its code is all that a sink records. */
export function codeOf({ extensions }: GraphQLFormattedError): string {
  return typeof extensions?.code === "string" ? extensions.code : "INTERNAL_SERVER_ERROR";
}

/** As the schema names them, so that no alias or operation name of a client's is ever recorded. */
export function rootFieldsOf({ selection }: NonNullable<RequestReport["operation"]>): string[] {
  return [...new Set(selection.fields.map(({ definition }) => definition.name))];
}
