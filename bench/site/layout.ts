import { firstIdAt } from "@hotboard/core";

/** All the generated articles are on this board. */
export const BOARD = "general";
export const USERS = 100_000;
/** The newest articles, which most readers are on. Each has likes, and the first thousand have over 30 comments. */
export const POPULAR = 10_000;

const SPAN_MS = 2 * 365 * 86_400_000;

/** Where a generated site's rows are, so that a suite can draw ids without asking the database. */
export class Layout {
  readonly articles: number;
  readonly generatedAt: number;

  constructor(articles: number, generatedAt: number) {
    this.articles = articles;
    this.generatedAt = generatedAt;
  }

  /** `age` counts from 0 for the newest article. */
  articleTime(age: number): number {
    return this.generatedAt - 600_000 - age * Math.floor(SPAN_MS / this.articles);
  }

  articleId(age: number): string {
    return String(firstIdAt(this.articleTime(age)));
  }

  commentCount(age: number): number {
    if (age < POPULAR / 10) return 31 + (age % 30);
    if (age < POPULAR) return age % 20;
    return age % 4 === 0 ? 1 + (age % 7) : 0;
  }

  userId(n: number): string {
    return String(firstIdAt(this.generatedAt - SPAN_MS - 86_400_000) + BigInt(n));
  }

  userName(n: number): string {
    return `회원${n}`;
  }

  /** Every user has a session. User 0 is an admin. */
  token(n: number): string {
    return `bench${String(n).padStart(38, "0")}`;
  }
}
