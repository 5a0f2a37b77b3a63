import { firstIdAt } from "@hotboard/core";

/** The largest board, which has half of the articles. */
export const BOARD = "general";
/** Articles go to these boards in turn. */
const BOARD_TURNS = ["humor", "games", "humor", "games", "questions", "reviews", "travel", "market"].flatMap((slug) => [
  BOARD,
  slug,
]);
export const BOARDS: string[] = [...new Set(BOARD_TURNS)];
export const PAGE_SIZE = 30;
export const USERS = 100_000;
/** The newest articles, which most readers are on. Each has likes, and the first thousand have over 30 comments. */
export const POPULAR = 10_000;

/** The newest articles all have comments. Of older ones a quarter do, which keeps the largest sites quick to make. */
const DISCUSSED = 1_000_000;
const SPAN_MS = 2 * 365 * 86_400_000;

/** Where a generated site's rows are, so that a suite can draw ids without asking the database. */
export class Layout {
  readonly articles: number;
  /** The articles of a lower age all have comments. */
  readonly discussed: number;
  readonly generatedAt: number;

  constructor(articles: number, generatedAt: number) {
    this.articles = articles;
    this.discussed = Math.min(articles, DISCUSSED);
    this.generatedAt = generatedAt;
  }

  /** `age` counts from 0 for the newest article. */
  articleTime(age: number): number {
    return this.generatedAt - 600_000 - age * Math.floor(SPAN_MS / this.articles);
  }

  articleId(age: number): string {
    return String(firstIdAt(this.articleTime(age)));
  }

  board(age: number): string {
    return BOARD_TURNS[age % BOARD_TURNS.length]!;
  }

  /** The page of its board that an article was on when the site was generated. */
  page(age: number): number {
    const turn = age % BOARD_TURNS.length;
    const board = this.board(age);
    const perRound = BOARD_TURNS.filter((slug) => slug === board).length;
    const earlier = BOARD_TURNS.filter((slug, i) => slug === board && i < turn).length;
    return 1 + Math.floor((Math.floor(age / BOARD_TURNS.length) * perRound + earlier) / PAGE_SIZE);
  }

  commentCount(age: number): number {
    if (age < POPULAR / 10) return 31 + (age % 30);
    if (age < POPULAR) return 1 + (age % 20);
    if (age < DISCUSSED) return 1 + (age % 5);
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
