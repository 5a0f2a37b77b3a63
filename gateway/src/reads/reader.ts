import type { ChangeLog } from "@hotboard/cache";
import { type Caller, ReadScope } from "@hotboard/core";
import type { Subgraph, SubgraphRequest } from "@hotboard/subgraph-kit";
import type { Answer, Operation } from "../engine.ts";
import { type Federation, isComplete, toAnswer } from "../federation/federation.ts";
import type { Data } from "../federation/part.ts";
import type { Gate } from "../gate.ts";
import type { Selection } from "../operations/selection.ts";
import { type Made, ResponseCache } from "./response-cache.ts";
import { findOwners, split, type Split } from "./split.ts";
import { Template, type ViewerFetch } from "./template.ts";

interface Page extends Made {
  template?: Template;
  /** The whole of a shared query; for a template, what every guest gets, once one has asked. */
  answer?: Answer;
}

/** Whatever is cached for everyone is made by nobody in particular, so no caller can leave a trace in it. */
const nobody = ({ requestId }: Caller, scope: ReadScope): SubgraphRequest => ({
  viewer: null,
  address: "",
  userAgent: "",
  requestId,
  scope,
});

/** Answers queries: what is shared comes from the response cache, and what is the viewer's own is spliced in. */
export class Reader {
  readonly #federation: Federation;
  readonly #owners: Map<string, Subgraph>;
  readonly #cache: ResponseCache<Page>;
  readonly #splits = new WeakMap<Selection, Split | undefined>();

  constructor(federation: Federation, subgraphs: Subgraph[], changes: ChangeLog) {
    this.#federation = federation;
    this.#owners = findOwners(subgraphs);
    this.#cache = new ResponseCache(changes);
  }

  get counts(): ResponseCache<Page>["counts"] {
    return this.#cache.counts;
  }

  /** Only work that no cache saves goes through the gate. */
  async read(operation: Operation, caller: Caller, notBefore: number, gate: Gate): Promise<Answer> {
    const { selection, variables, key } = operation;
    const parts = selection.shared ? undefined : this.#split(selection);
    if (selection.shared || parts) {
      const cached = this.#cache.get(key, notBefore, (scope) =>
        gate.run(() => this.#makePage(operation, parts, nobody(caller, scope))),
      );
      const page = cached instanceof Promise ? await cached : cached;
      if (!parts) return page.answer!;

      if (!caller.viewer && page.answer) return page.answer;
      const answer = page.template && (await gate.run(() => this.#splice(page, parts, variables, caller, notBefore)));
      if (answer) return answer;
    }
    const request = { ...caller, scope: new ReadScope(notBefore) };
    return toAnswer(await gate.run(() => this.#federation.run(this.#federation.whole(selection), variables, request)));
  }

  #split(selection: Selection): Split | undefined {
    if (!this.#splits.has(selection)) this.#splits.set(selection, split(selection, this.#owners));
    return this.#splits.get(selection);
  }

  async #makePage(
    { selection, variables }: Operation,
    parts: Split | undefined,
    request: SubgraphRequest,
  ): Promise<Page> {
    const result = await this.#federation.run(parts?.shared ?? this.#federation.whole(selection), variables, request);
    if (!parts) {
      const answer = toAnswer(result);
      return { complete: answer.complete, bytes: answer.body.length, answer };
    }
    if (!isComplete(result)) return { complete: false, bytes: 0 };
    const template = new Template(parts, result.data!);
    // Room for the guests' answer too.
    return { complete: true, bytes: 2 * template.bytes, template };
  }

  /** Undefined if anything goes wrong, so that plain execution can say what and where. */
  async #splice(
    page: Page,
    parts: Split,
    variables: Data,
    caller: Caller,
    notBefore: number,
  ): Promise<Answer | undefined> {
    const template = page.template!;
    const scope = new ReadScope(notBefore);
    const likeEveryGuest = !caller.viewer && parts.apartIsAboutViewer;
    const request = likeEveryGuest ? nobody(caller, scope) : { ...caller, scope };
    const [own, ...entities] = await Promise.all([
      parts.apart && this.#federation.run(parts.apart, variables, request),
      ...template.fetches.map((fetch) => fetchEntities(fetch, request)),
    ]);
    if (own && !isComplete(own)) return undefined;
    const apart = own?.data ?? {};
    const body = template.fill(entities, apart);
    const answer = body && { body, complete: true, etag: undefined, errors: undefined };
    if (likeEveryGuest && Object.values(apart).every((value) => value === null)) page.answer = answer;
    return answer;
  }
}

/** Empty on any failure. */
async function fetchEntities(
  { owner, query, variables }: ViewerFetch,
  request: SubgraphRequest,
): Promise<(Data | null)[]> {
  if (variables.representations.length === 0) return [];
  const result = await owner.execute({ query, variables }, request).catch(() => undefined);
  return result?.data && !result.errors ? (result.data._entities as (Data | null)[]) : [];
}
