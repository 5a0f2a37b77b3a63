import { randomBytes } from "node:crypto";
import type { BenchSite } from "../site/open.ts";
import { startHotboard } from "../systems/index.ts";
import type { Audience } from "./audience.ts";
import { fetchData } from "./request.ts";
import type { Traffic } from "./traffic.ts";

export const RANKED = 10;
const ROW = "id likeCount title author { id name } commentCount viewCount";
const PATIENCE_MS = 30_000;

/** A new board that no other load touches, so that each push of its ranking can be traced to its like. */
export class Stage {
  readonly subscription: string;
  readonly #articles: { id: string; likes: number }[];
  readonly #traffic: Traffic;

  static async create({ layout, env }: BenchSite, traffic: Traffic): Promise<Stage> {
    await using server = await startHotboard(env);
    const create = async (field: string): Promise<string> => {
      const request = { query: `mutation { made: ${field} { id } }`, token: layout.token(0) };
      return (await fetchData<{ made: { id: string } }>(server.url, request)).made.id;
    };
    const slug = `live-${randomBytes(4).toString("hex")}`;
    await create(`createBoard(slug: "${slug}", name: "Live")`);
    const post = `createArticle(input: { board: "${slug}", title: "오늘 점심 뭐 먹을지 추천해 주세요", body: "" })`;
    return new Stage(slug, await Promise.all(Array.from({ length: RANKED }, () => create(post))), traffic);
  }

  private constructor(slug: string, ids: string[], traffic: Traffic) {
    this.subscription = `subscription { hotArticles(board: "${slug}", first: ${RANKED}) { rank points article { ${ROW} } } }`;
    this.#articles = ids.map((id) => ({ id, likes: 0 }));
    this.#traffic = traffic;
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
