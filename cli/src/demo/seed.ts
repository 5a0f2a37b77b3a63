import { mkdtempDisposable, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { importPosts } from "@hotboard/transfer";
import { catchUp } from "../commands/import.ts";
import type { Hotboard } from "../hotboard.ts";
import type { Community } from "./community.ts";
import { makeHistory } from "./history.ts";
import { member, visitor } from "./visitor.ts";

const NOTICE = {
  board: "general",
  title: "Welcome to the demo · 데모에 오신 것을 환영합니다",
  body: [
    "Every post here is generated, and the other readers are simulated. Sign up, like something, and watch the hot list.",
    "이곳의 글은 모두 지어낸 것이고, 다른 독자들은 프로그램입니다. 가입해서 추천을 누르고 인기글 순위를 지켜보세요.",
  ].join("\n\n"),
};

/** Imports a past for each community, unless an earlier start has. The API cannot back-date a post. */
export async function seed(hotboard: Hotboard, url: string, communities: Community[]): Promise<void> {
  const { board } = await visitor(url)<{ board: { description: string | null } | null }>(
    '{ board(slug: "general") { description } }',
  );
  if (board?.description) return;

  await using folder = await mkdtempDisposable(join(tmpdir(), "hotboard-demo-"));
  const path = join(folder.path, "rows.jsonl");
  for (const [slug, rows] of communities.flatMap((community) => [...makeHistory(community)])) {
    for (const table of [rows.filter((row) => !row.articleId), rows.filter((row) => row.articleId)]) {
      await writeFile(
        path,
        table.map((row) => `${JSON.stringify(row)}\n`),
      );
      await importPosts(hotboard, { format: "jsonl", path, board: slug, bodyFormat: "markdown" });
    }
  }
  await catchUp(hotboard);

  const admin = await member(hotboard, url, "hotboard", "ADMIN");
  const { createArticle } = await admin<{ createArticle: { id: string } }>(
    "mutation ($input: CreateArticleInput!) { createArticle(input: $input) { id } }",
    { input: { ...NOTICE, idempotencyKey: "notice" } },
  );
  await admin("mutation ($id: ID!) { setArticlePinned(id: $id, pinned: true) { id } }", createArticle);

  // Backwards, so that the description of `general` comes last and marks the work as done.
  const boards = communities.flatMap((community) => community.boards);
  for (const [position, details] of [...boards.entries()].reverse()) {
    await admin(
      `mutation ($slug: String!, $name: String, $description: String, $position: Int) {
        updateBoard(slug: $slug, name: $name, description: $description, position: $position) { id }
      }`,
      { ...details, position },
    );
  }
}
