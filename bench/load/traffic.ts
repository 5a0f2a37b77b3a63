import type { Random } from "../random.ts";
import { KoreanText } from "../site/korean-text.ts";
import { BOARD, type Layout } from "../site/layout.ts";
import type { GraphqlRequest, Reader } from "./request.ts";

export const SIGNED_IN_USERS = 10_000;

const ROW = "id title createdAt author { id name } commentCount likeCount viewCount";

interface Queries {
  guest: string;
  member: string;
}

const forEither = (query: (mine: string) => string): Queries => ({ guest: query(""), member: query("viewerHasLiked") });

const boardPage = forEither(
  (mine) =>
    `query Page($board: String!, $page: Int!) { articlePage(board: $board, page: $page) { totalCount nodes { ${ROW} ${mine} } } }`,
);
const hotList = forEither((mine) => `query Hot { hotArticles(first: 10) { rank points article { ${ROW} ${mine} } } }`);
const article = forEither(
  (mine) =>
    `query Article($id: ID!) { article(id: $id) { ${ROW} bodyHtml ${mine} comments(first: 30) { pageInfo { hasNextPage endCursor } ` +
    `nodes { id depth bodyHtml createdAt author { id name } likeCount ${mine} } } } }`,
);

/** Small requests that each do one thing. A `user` is a number in the site's layout, or null for a guest. */
export class Traffic {
  readonly #layout: Layout;
  readonly #random: Random;
  readonly #text: KoreanText;
  #lastNetwork: number;

  constructor(layout: Layout, random: Random) {
    this.#layout = layout;
    this.#random = random;
    this.#lastNetwork = random.below(2 ** 31);
    this.#text = new KoreanText(random);
  }

  anyUser(): number {
    return 1 + this.#random.below(SIGNED_IN_USERS);
  }

  reader(user: number | null): Reader {
    return user === null ? {} : { token: this.#layout.token(user) };
  }

  /** In the documentation range, and not seen before, so that a view from it counts. */
  newAddress(): string {
    const network = (this.#lastNetwork = (this.#lastNetwork + 1) >>> 0);
    return `2001:db8:${(network >>> 16).toString(16)}:${(network & 0xffff).toString(16)}::1`;
  }

  boardPage(user: number | null, page: number, board = BOARD): GraphqlRequest {
    return this.#read(user, boardPage, { board, page });
  }

  /** Any page of any board, for a guest. */
  anyBoardPage(): GraphqlRequest {
    const age = this.#random.below(this.#layout.articles);
    return this.boardPage(null, this.#layout.page(age), this.#layout.board(age));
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

  view(id: string): GraphqlRequest {
    const query = "mutation View($id: ID!) { recordView(articleId: $id) { counted } }";
    return { query, variables: { id }, address: this.newAddress() };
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

  #read(user: number | null, queries: Queries, variables: Record<string, unknown>): GraphqlRequest {
    return { query: user === null ? queries.guest : queries.member, variables, ...this.reader(user) };
  }
}
