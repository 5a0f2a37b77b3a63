import { insertBoard } from "@hotboard/article";
import { settle } from "../load/measure.ts";
import { BOARD, BOARDS, USERS } from "../site/layout.ts";
import type { BenchSite } from "../site/open.ts";
import { openReference } from "../systems/reference.ts";
import { ADD_COMMENT, type Holdings } from "./abuses.ts";
import { addressComment, LONG_BODIES } from "./inputs.ts";

const ALL_BOARDS = 2000;
const ACCOUNTS = 40;
const POST = "mutation ($input: CreateArticleInput!) { made: createArticle(input: $input) { id } }";

/** Gives the site its many boards, and posts what the caller could have posted earlier within its limits. */
export async function prepareSite(site: BenchSite): Promise<Holdings> {
  const { layout, hotboard } = site;
  await hotboard.db.transaction(
    async (tx) => {
      for (let n = BOARDS.length; n < ALL_BOARDS; n++) await insertBoard(tx, { slug: `club-${n}`, name: `모임 ${n}` });
    },
    { long: true },
  );

  await using reference = await openReference(site);
  const users = Array.from({ length: ACCOUNTS }, (_, n) => USERS - 1 - n);
  const tokens = users.map((n) => layout.token(n));
  async function post(token: string, body: string): Promise<string> {
    const variables = { input: { board: BOARD, title: "긴 글", body } };
    return (await reference.data<{ made: { id: string } }>({ query: POST, variables, token })).made.id;
  }
  for (const [n, body] of LONG_BODIES.entries()) for (let i = 0; i < 3; i++) await post(tokens[n]!, body);
  const articleId = await post(tokens.at(-1)!, "");
  for (let n = 1; n <= 20; n++) {
    const variables = { input: { articleId, body: addressComment(-n) } };
    await reference.data({ query: ADD_COMMENT, variables, token: tokens[n] });
  }
  await settle(site);
  return { tokens, authors: LONG_BODIES.map((_, n) => layout.userName(users[n]!)), articleId };
}
