import { randomUUID } from "node:crypto";
import type { Random } from "../random.ts";
import { KoreanText } from "../site/korean-text.ts";
import { type Layout, POPULAR } from "../site/layout.ts";
import type { BenchSite } from "../site/open.ts";
import type { Draw } from "./drive.ts";
import type { Operations } from "./operations.ts";
import type { GraphqlRequest, Reader } from "./request.ts";
import { SIGNED_IN_USERS } from "./traffic.ts";

const GUESTS = 50_000;
/** An edit names the version that it replaces, so two of one article must not be under way together. */
const EDIT_GAP_MS = 5000;

/** Every answer to a page view's requests holds this. */
export const MARKER = '"data":{"';

interface Visitor extends Reader {
  readerId: string;
}

interface Editable {
  /** A number in the site's layout. */
  author: number;
  version: number;
  editedAt?: number;
}

/** From the range that is set aside for benchmarks. It is only named in a header. */
const addressOf = (n: number): string => `198.18.${n >> 8}.${n & 255}`;

/**
 * The requests of one page view after another: 60% an article and its `recordView`, 30% a board page and 10% the front
 * page, half of them signed in. Of 1,000, 15 also like, 5 comment, 1 posts and 1 edits. Articles, and the board pages
 * that list them, follow Zipf's law over the newest 10,000, but for 5% that are drawn from the whole site.
 */
export class PageViews {
  readonly #site: BenchSite;
  readonly #layout: Layout;
  readonly #operations: Operations;
  readonly #random: Random;
  readonly #text: KoreanText;
  readonly #popularAge: () => number;
  /** Members first, by their number in the layout. */
  readonly #visitors: Visitor[];
  readonly #due: GraphqlRequest[] = [];
  #editable: Editable[] = [];
  #likes = new Set<string>();

  constructor(site: BenchSite, operations: Operations, random: Random) {
    this.#site = site;
    this.#layout = site.layout;
    this.#operations = operations;
    this.#random = random;
    this.#text = new KoreanText(random);
    this.#popularAge = random.zipf(Math.min(POPULAR, site.layout.articles));
    this.#visitors = Array.from({ length: 1 + SIGNED_IN_USERS + GUESTS }, (_, n) => ({
      token: n <= SIGNED_IN_USERS ? site.layout.token(n) : undefined,
      address: addressOf(n),
      readerId: randomUUID(),
    }));
  }

  /** Reads what earlier loads have left, so that each like and edit changes a row. Gives the next load's `draw`. */
  async begin(): Promise<Draw> {
    const { db } = this.#site.hotboard;
    const layout = this.#layout;
    const ids = Array.from({ length: Math.min(POPULAR, layout.articles) }, (_, age) => layout.articleId(age));
    this.#editable = await db.query<Editable>(
      "SELECT (author_id - $2)::int AS author, version FROM article.article WHERE id = ANY($1) ORDER BY id DESC",
      [ids, layout.userId(0)],
    );
    const likes = await db.query<{ key: string }>(
      `SELECT (user_id - $2) || ' ' || article_id AS key FROM likes.article_like
       WHERE article_id = ANY($1) AND user_id - $2 <= $3`,
      [ids, layout.userId(0), SIGNED_IN_USERS],
    );
    this.#likes = new Set(likes.map(({ key }) => key));
    this.#due.length = 0;
    return () => this.#due.shift() ?? this.#nextView();
  }

  /** Gives a page's query, and leaves what follows it in `#due`. */
  #nextView(): GraphqlRequest {
    const [random, layout, operations] = [this.#random, this.#layout, this.#operations];
    const signedIn = random.below(2) === 0;
    const user = 1 + (signedIn ? random.below(SIGNED_IN_USERS) : SIGNED_IN_USERS + random.below(GUESTS));
    const visitor = this.#visitors[user]!;
    const age = random.below(20) === 0 ? random.below(layout.articles) : this.#popularAge();
    const page = random.below(10);
    if (page === 0) return operations.Home({ period: "TRENDING" }, visitor);
    if (page < 4) return operations.Board({ slug: layout.board(age), page: layout.page(age) }, visitor);

    const id = layout.articleId(age);
    this.#due.push(operations.RecordView({ id, readerId: visitor.readerId }, visitor));
    // Members' article views are 300 of every 1,000.
    const deed = signedIn ? random.below(300) : Infinity;
    if (deed < 15) this.#like(user, id);
    else if (deed < 20) this.#comment(visitor, id);
    else if (deed === 20) this.#post(visitor, layout.board(age));
    else if (deed === 21) this.#edit();
    return operations.Article({ id }, visitor);
  }

  /** As the button does, it takes back a like that is there. */
  #like(user: number, id: string): void {
    const key = `${user} ${id}`;
    const liked = !this.#likes.delete(key);
    if (liked) this.#likes.add(key);
    this.#due.push(this.#operations.LikeArticle({ id, liked }, this.#visitors[user]!));
  }

  #comment(visitor: Visitor, articleId: string): void {
    const input = { articleId, body: this.#text.comment(), idempotencyKey: randomUUID() };
    this.#due.push(this.#operations.CreateComment({ input }, visitor));
  }

  #post(visitor: Visitor, board: string): void {
    const input = { board, title: this.#text.title(), body: this.#text.body(), idempotencyKey: randomUUID() };
    this.#due.push(this.#operations.CreateArticle({ input }, visitor));
  }

  #edit(): void {
    const age = this.#popularAge();
    const article = this.#editable[age]!;
    if (performance.now() - (article.editedAt ?? -Infinity) < EDIT_GAP_MS) return this.#edit();
    article.editedAt = performance.now();
    const input = { title: this.#text.title(), body: this.#text.body(), expectedVersion: article.version++ };
    const author = { token: this.#layout.token(article.author), address: addressOf(article.author & 0xffff) };
    this.#due.push(this.#operations.UpdateArticle({ id: this.#layout.articleId(age), input }, author));
  }
}
