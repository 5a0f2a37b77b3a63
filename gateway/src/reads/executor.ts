import type { ChangeFeed } from "@hotboard/cache";
import { ReadScope } from "@hotboard/core";
import type { Subgraph } from "@hotboard/subgraph-kit";
import type { FormattedExecutionResult, GraphQLFormattedError, GraphQLSchema } from "graphql";
import type { Answer } from "../engine.ts";
import type { Apollo, ApolloContext } from "../federation/apollo.ts";
import { OperationPrinter } from "../operations/print.ts";
import { Assembler, type Outcome } from "./assembler.ts";
import { fragmentsOf, writeAssembly } from "./assembly.ts";
import { Failure, fetchFragment, pick } from "./fetch-fragment.ts";
import { ResponseWriter } from "./response.ts";
import { type Root, Roots } from "./roots.ts";
import type { Run } from "./run.ts";
import { type Tree, Trees } from "./trees.ts";

/**
 * Answers each root field by one of two paths. It is assembled from fragments; or, if a fetch below the root fails or
 * it needs more of federation than fragments cover, Apollo runs it, and decides what a partial result looks like.
 */
export class Executor {
  readonly #apollo: Apollo;
  readonly #changes: ChangeFeed;
  readonly #roots: Roots;
  readonly #assembler: Assembler;
  readonly #trees = new Trees();

  constructor(apollo: Apollo, subgraphs: Subgraph[], apiSchema: GraphQLSchema, changes: ChangeFeed) {
    this.#apollo = apollo;
    this.#changes = changes;
    this.#roots = new Roots(subgraphs, apiSchema);
    this.#assembler = new Assembler(changes, this.#trees);
  }

  get counts(): Assembler["counts"] {
    return this.#assembler.counts;
  }

  query(run: Run): Answer | Promise<Answer> {
    const { operation, caller } = run;
    const roots = this.#roots.of(operation.selection);
    const trees: (Tree | undefined)[] = [];
    let waits = false;
    const outcomes = roots.map(({ step, field }, i) => {
      if (!step || operation.refusals.has(field.key)) return undefined;
      const tree = (trees[i] = this.#trees.find(operation, roots, i, caller.viewer));
      const outcome = this.#assembler.root(step, tree, run);
      waits ||= outcome instanceof Promise;
      return outcome;
    });
    const finish = (settled: (Outcome | undefined)[]): Answer | Promise<Answer> => {
      if (run.refusal) throw run.refusal;
      const rest = roots.filter((root, i) => needsApollo(run, root, settled[i]));
      const write = (byApollo?: FormattedExecutionResult): Answer => {
        const response = new ResponseWriter();
        for (const [i, root] of roots.entries()) this.#write(response, run, root, settled[i], trees[i], byApollo);
        if (byApollo) response.addErrors(byApollo);
        return response.end();
      };
      return rest.length === 0 ? write() : run.inTurn(async () => write(await this.#inApollo(run, rest)), true);
    };
    return waits ? Promise.all(outcomes).then(finish) : finish(outcomes as (Outcome | undefined)[]);
  }

  /** Each field runs, and its payload is completed, before the next. */
  async mutate(run: Run): Promise<Answer> {
    const response = new ResponseWriter();
    for (const root of this.#roots.of(run.operation.selection)) {
      const { step, field } = root;
      const runs = step && !run.operation.refusals.has(field.key);
      const written = runs ? await run.paying(() => fetchFragment(step, [], run, this.#changes.version)) : undefined;
      const outcome =
        written &&
        (written.outcome instanceof Failure
          ? written.outcome
          : await this.#assembler.below(step!, written.outcome, run));
      if (run.refusal) {
        response.startField(field.key);
        response.out.write("null");
        response.addErrors({ errors: [unreadPayload(field.key, run.refusal)] });
        run.refusal = undefined;
        continue;
      }
      const byApollo = needsApollo(run, root, outcome)
        ? await run.paying(() => this.#inApollo(run, [root], written?.result), true)
        : undefined;
      this.#write(response, run, root, outcome, undefined, byApollo);
      if (byApollo) response.addErrors(byApollo);
      if (byApollo?.data === null) break;
    }
    return response.end();
  }

  #write(
    response: ResponseWriter,
    run: Run,
    root: Root,
    outcome: Outcome | undefined,
    tree: Tree | undefined,
    byApollo: FormattedExecutionResult | undefined,
  ): void {
    const { key } = root.field;
    response.startField(key);
    if (outcome && !(outcome instanceof Failure)) {
      if (run.stamps) for (const { version, tags } of fragmentsOf(outcome)) run.stamps.push({ version, tags });
      return tree ? this.#trees.write(response.out, tree, outcome) : writeAssembly(response.out, outcome);
    }
    if (root.constant) return response.out.write(root.constant);
    const errors = errorsOfNullRoot(run, root, outcome);
    if (errors) response.addErrors({ errors });
    response.out.writeJson(errors ? null : (byApollo?.data?.[key] ?? null));
  }

  /** A mutation that has run already is not sent again: `written` answers Apollo's first fetch, which is the mutation. */
  async #inApollo(run: Run, roots: Root[], written?: FormattedExecutionResult): Promise<FormattedExecutionResult> {
    const { selection, variables } = run.operation;
    const printer = new OperationPrinter(selection.definition);
    const fields = roots.map(({ field }) => printer.field(field)).join(" ");
    const query = printer.operation(selection.mutates ? "mutation" : "query", fields);
    const { version } = this.#changes;
    const scope = new ReadScope(run.notBefore);
    let fetches = 0;
    const fetch: ApolloContext["fetch"] = async (subgraph, sent) => {
      const mutates = selection.mutates && fetches++ === 0;
      if (mutates) return written ?? run.fetch(subgraph, { ...sent, mutates }, run.caller, scope);
      return run.failureOf(subgraph) ?? run.fetch(subgraph, sent, run.caller, scope);
    };
    const result = await this.#apollo.execute(query, pick(variables, printer.variables), { fetch });
    run.stamps?.push({ version, tags: [...scope.tags] });
    return { ...result, data: result.data ?? null };
  }
}

/** The write has been made, so this must not read as a refusal. */
function unreadPayload(key: string, { message }: Error): GraphQLFormattedError {
  return {
    message: `This was done, but its result was not read. ${message}`,
    path: [key],
    extensions: { code: "UNAVAILABLE" },
  };
}

function needsApollo(run: Run, root: Root, outcome: Outcome | undefined): boolean {
  return !root.constant && (!outcome || outcome instanceof Failure) && !errorsOfNullRoot(run, root, outcome);
}

/** The usual failure: the root field itself was refused, so it is null, and there is nothing to federate. */
function errorsOfNullRoot(
  run: Run,
  { field, step }: Root,
  outcome: Outcome | undefined,
): FormattedExecutionResult["errors"] {
  const refusal = run.operation.refusals.get(field.key);
  if (refusal) return [{ message: refusal.message, path: [field.key], extensions: { ...refusal.extensions } }];
  if (!(outcome instanceof Failure) || outcome.step.entityType || !step!.fields[0]!.nullable[0]) return undefined;
  const { data, errors } = outcome.result;
  // The fetch may have been another operation's, which has its own key for the field.
  if (data?.[outcome.step.fields[0]!.key] != null) return undefined;
  return errors?.map((error) => (error.path ? { ...error, path: error.path.with(0, field.key) } : error));
}
