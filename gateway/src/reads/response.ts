import { ByteWriter, type HotboardError, limits } from "@hotboard/core";
import type { FormattedExecutionResult, GraphQLFormattedError } from "graphql";
import type { Answer } from "../engine.ts";

/** Puts a response together from its root fields, whichever path made each. */
export class ResponseWriter {
  readonly out = new ByteWriter();
  #fields = 0;
  #dataIsNull = false;
  #errors: GraphQLFormattedError[] | undefined;
  #nulls: GraphQLFormattedError[] | undefined;

  constructor() {
    this.out.write('{"data":{');
  }

  /** Its value is to be written to `out` next. */
  startField(key: string): void {
    this.out.write(this.#fields++ > 0 ? `,"${key}":` : `"${key}":`);
  }

  /** Takes all of a result but its values. A subgraph that is down is reported once, however many fetches met it. */
  addErrors({ data, errors = [], extensions }: FormattedExecutionResult): void {
    if (data === null) this.#dataIsNull = true;
    for (const error of errors) {
      const known = (this.#errors ??= []);
      const isRepeat = !error.path && known.some(({ path, message }) => !path && message === error.message);
      if (!isRepeat && known.length < limits.errors) known.push(error);
    }
    const nulls = extensions?.valueCompletion as GraphQLFormattedError[] | undefined;
    if (nulls) this.#nulls = [...(this.#nulls ?? []), ...nulls].slice(0, limits.errors);
  }

  end(): Answer {
    const errors = this.#errors;
    const out = this.#dataIsNull ? new ByteWriter() : this.out;
    out.write(this.#dataIsNull ? '{"data":null' : "}");
    if (errors) {
      out.write(',"errors":');
      out.writeJson(errors);
    }
    if (this.#nulls) {
      out.write(',"extensions":');
      out.writeJson({ valueCompletion: this.#nulls });
    }
    out.write("}");
    return { length: out.length, chunks: out.end(), complete: !errors && !this.#nulls && !this.#dataIsNull, errors };
  }
}

/** For a result that is too large. It is an answer and no refusal, since a mutation in it has run. */
export function tooLargeAnswer({ message, extensions }: HotboardError): Answer {
  const response = new ResponseWriter();
  response.addErrors({ data: null, errors: [{ message, extensions: { ...extensions } }] });
  return response.end();
}
