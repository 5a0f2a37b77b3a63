import type { Layout } from "../site/layout.ts";
import type { Reference } from "../systems/reference.ts";
import type { Audience } from "./audience.ts";
import { fetchData } from "./request.ts";
import type { Traffic } from "./traffic.ts";

export const RANKED = 10;
const SLUG = "stage";
const ROW = "id likeCount title author { id name } commentCount viewCount";
const PATIENCE_MS = 30_000;

/** A new board that no other load touches, so that each push of its ranking can be traced to its like. */
export class Stage implements AsyncDisposable {
  readonly subscription = `subscription { hotArticles(board: "${SLUG}", first: ${RANKED}) { rank points article { ${ROW} } } }`;
  readonly #articles: { id: string; likes: number }[] = [];
  readonly #traffic: Traffic;
  readonly #asAdmin: <Data>(query: string) => Promise<Data>;

  static async create(reference: Reference, layout: Layout, traffic: Traffic): Promise<Stage> {
    const stage = new Stage(reference, layout, traffic);
    // A run that was killed has left its stage.
    await stage[Symbol.asyncDispose]();
    await stage.#asAdmin(`mutation { createBoard(slug: "${SLUG}", name: "Stage") { id } }`);
    const post = `createArticle(input: { board: "${SLUG}", title: "오늘 점심 뭐 먹을지 추천해 주세요", body: "" })`;
    while (stage.#articles.length < RANKED) {
      const { made } = await stage.#asAdmin<{ made: { id: string } }>(`mutation { made: ${post} { id } }`);
      stage.#articles.push({ id: made.id, likes: 0 });
    }
    return stage;
  }

  private constructor(reference: Reference, layout: Layout, traffic: Traffic) {
    this.#asAdmin = (query) => reference.data({ query, token: layout.token(0) });
    this.#traffic = traffic;
  }

  /** Every page of the app lists the boards, so stages must not pile up. */
  async [Symbol.asyncDispose](): Promise<void> {
    const { board } = await this.#asAdmin<{ board: { articleCount: number } | null }>(
      `{ board(slug: "${SLUG}") { articleCount } }`,
    );
    if (board)
      await this.#asAdmin(`mutation { deleteBoard(slug: "${SLUG}", expectedArticleCount: ${board.articleCount}) }`);
  }

  /** Likes an article, and gives the milliseconds from the answer until that many pushes have shown its new points. */
  async timeLike(url: string, index: number, { watchers }: Audience, pushes: number): Promise<number> {
    const article = this.#articles[index]!;
    const likes = ++article.likes;
    const marker = Buffer.from(`"points":${30 * likes},"article":{"id":"${article.id}","likeCount":${likes},`);
    const last = Promise.withResolvers<number>();
    const watch = (message: Buffer): void => {
      if (message.includes(marker) && --pushes === 0) last.resolve(performance.now());
    };
    using _timer = setTimeout(() => last.reject(new Error("A like did not reach every subscriber.")), PATIENCE_MS);
    watchers.add(watch);
    const answered = fetchData(url, this.#traffic.like(likes, article.id, true)).then(() => performance.now());
    const [answeredAt, pushedAt] = await Promise.all([answered, last.promise]);
    watchers.delete(watch);
    return Math.max(0, pushedAt - answeredAt);
  }
}
