import type { Random } from "../random.ts";
import { KoreanText } from "../site/korean-text.ts";
import { BOARD, type Layout, POPULAR } from "../site/layout.ts";
import type { GraphqlRequest } from "./request.ts";

export const SIGNED_IN_USERS = 10_000;
export const PAGE_SIZE = 30;

const ROW = "id title createdAt author { id name } commentCount likeCount viewCount";

const boardPage = (mine: string): string =>
  `query Page($page: Int!) { articlePage(board: "${BOARD}", page: $page) { totalCount nodes { ${ROW} ${mine} } } }`;
const hotList = (mine: string): string =>
  `query Hot { hotArticles(first: 10) { rank points article { ${ROW} ${mine} } } }`;
const article = (mine: string): string =>
  `query Article($id: ID!) { article(id: $id) { ${ROW} bodyHtml ${mine} comments(first: 30) { pageInfo { hasNextPage endCursor } ` +
  `nodes { id depth bodyHtml createdAt author { id name } likeCount ${mine} } } } }`;

/** The requests that a board's visitors send. A `user` is a number in the site's layout, or null for a guest. */
export class Traffic {
  readonly #layout: Layout;
  readonly #random: Random;
  readonly #text: KoreanText;
  readonly #popularAge: () => number;
  readonly #popularPage: () => number;
  #lastNetwork: number;

  constructor(layout: Layout, random: Random) {
    this.#layout = layout;
    this.#random = random;
    this.#lastNetwork = random.below(2 ** 31);
    this.#text = new KoreanText(random);
    this.#popularAge = random.zipf(Math.min(POPULAR, layout.articles));
    this.#popularPage = random.zipf(Math.floor(Math.min(POPULAR, layout.articles) / PAGE_SIZE));
  }

  anyUser(): number {
    return 1 + this.#random.below(SIGNED_IN_USERS);
  }

  boardPage(user: number | null, page: number): GraphqlRequest {
    return this.#read(user, boardPage, { page });
  }

  hotList(user: number | null): GraphqlRequest {
    return this.#read(user, hotList, {});
  }

  article(user: number | null, age: number): GraphqlRequest {
    return this.#read(user, article, { id: this.#layout.articleId(age) });
  }

  like(user: number, id: string, liked: boolean): GraphqlRequest {
    const query =
      "mutation Like($id: ID!, $liked: Boolean!) { setArticleLike(id: $id, liked: $liked) { id likeCount viewerHasLiked } }";
    return { query, variables: { id, liked }, token: this.#layout.token(user) };
  }

  /** From an address in the documentation range that has not been seen before, so that the view counts. */
  view(id: string): GraphqlRequest {
    const network = (this.#lastNetwork = (this.#lastNetwork + 1) >>> 0);
    const query = "mutation View($id: ID!) { recordView(articleId: $id) { counted } }";
    return {
      query,
      variables: { id },
      address: `2001:db8:${(network >>> 16).toString(16)}:${(network & 0xffff).toString(16)}::1`,
    };
  }

  comment(user: number, articleId: string): GraphqlRequest {
    const query = "mutation Comment($input: CreateCommentInput!) { createComment(input: $input) { id } }";
    return { query, variables: { input: { articleId, body: this.#text.comment() } }, token: this.#layout.token(user) };
  }

  post(user: number): GraphqlRequest {
    const query = "mutation Post($input: CreateArticleInput!) { createArticle(input: $input) { id } }";
    const input = { board: BOARD, title: this.#text.title(), body: this.#text.body() };
    return { query, variables: { input }, token: this.#layout.token(user) };
  }

  /**
   * 96.7% reads, half of them signed in: articles, board pages and the hot list as 5 : 4 : 1. The rest are views,
   * likes, comments and posts as 20 : 9 : 3 : 1. Articles and pages follow Zipf's law over the newest 10,000,
   * but for 5% that are drawn from the whole site.
   */
  mixed(): GraphqlRequest {
    const random = this.#random;
    const { articles } = this.#layout;
    const anywhere = random.fraction() < 0.05;
    const age = anywhere ? random.below(articles) : this.#popularAge();
    const share = random.below(1000);
    if (share < 20) return this.view(this.#layout.articleId(age));
    if (share < 29) return this.like(this.anyUser(), this.#layout.articleId(age), random.below(5) > 0);
    if (share < 32) return this.comment(this.anyUser(), this.#layout.articleId(age));
    if (share < 33) return this.post(this.anyUser());
    const user = random.below(2) === 0 ? this.anyUser() : null;
    const kind = random.below(10);
    if (kind < 5) return this.article(user, age);
    if (kind === 9) return this.hotList(user);
    return this.boardPage(user, 1 + (anywhere ? random.below(Math.floor(articles / PAGE_SIZE)) : this.#popularPage()));
  }

  #read(user: number | null, query: (mine: string) => string, variables: Record<string, unknown>): GraphqlRequest {
    if (user === null) return { query: query(""), variables };
    return { query: query("viewerHasLiked"), variables, token: this.#layout.token(user) };
  }
}
