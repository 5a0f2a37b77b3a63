import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { runHotboard } from "../support/process.ts";
import { useSite } from "../support/site.ts";
import {
  articlesOf,
  commentsOf,
  findImported,
  importContent,
  outlineOf,
  redirectOf,
  rowCounts,
  writeFiles,
} from "./importing.ts";

const site = useSite();
const data = process.env.HOTBOARD_TEST_DATA;

const escape = (value) => String(value).replaceAll(/[&<>"\n]/g, (character) => `&#${character.charCodeAt(0)};`);
const table = (name, rows) =>
  `\uFEFF<?xml version="1.0" encoding="utf-8"?>\r\n<${name}>\r\n${rows
    .map(
      (row) =>
        `  <row ${Object.entries(row)
          .map(([key, value]) => `${key}="${escape(value)}"`)
          .join(" ")} />\r\n`,
    )
    .join("")}</${name}>`;
const on = (day) => ({ CreationDate: `2015-03-0${day}T10:00:00.123` });

const dump = {
  "Posts.xml": table("posts", [
    {
      Id: 1,
      PostTypeId: 1,
      ...on(1),
      Score: 1,
      ViewCount: 70,
      OwnerUserId: 5,
      Title: "Why does green tea turn bitter?",
      Body: "<p>It is <em>very</em> bitter.</p>\n<pre><code>if (t &gt; 80)\n  wait();\n</code></pre>",
    },
    { Id: 2, PostTypeId: 2, ParentId: 1, ...on(2), Score: 1, OwnerUserId: 6, Body: "<p>Too hot.</p>" },
    { Id: 3, PostTypeId: 2, ParentId: 1, ...on(3), OwnerDisplayName: "user9", Body: "<p>Too long.</p>" },
    { Id: 4, PostTypeId: 5, ...on(3), Body: "<p>A tag's wiki.</p>" },
    {
      Id: 7,
      PostTypeId: 1,
      ...on(4),
      Score: -2,
      ViewCount: 3,
      OwnerUserId: 6,
      Title: "A <b> in a title",
      Body: `<p><a href="http://tea.example/questions/1/why-does-green-tea-turn-bitter?rq=1">This</a>, <a href="https://tea.example/a/2/6">that</a> and <a href="http://coffee.example/questions/1/how-fine-to-grind">not this</a>.</p>`,
    },
  ]),
  "Comments.xml": table("comments", [
    { Id: 1, PostId: 1, ...on(5), Score: 4, UserId: 5, Text: "On the *question*." },
    { Id: 2, PostId: 2, ...on(5), UserDisplayName: "user9", Text: "On the answer." },
    { Id: 3, PostId: 99, ...on(5), UserId: 5, Text: "On a deleted post." },
  ]),
  "Users.xml": table("users", [
    { Id: 5, ...on(1), DisplayName: "Sam" },
    { Id: 6, ...on(2), DisplayName: "Sam" },
    { Id: 8, ...on(2), DisplayName: "Lurker" },
  ]),
  "Votes.xml": table(
    "votes",
    [
      [1, 2],
      [1, 2],
      [1, 3],
      [1, 5],
      [2, 2],
      [99, 2],
    ].map(([PostId, VoteTypeId]) => ({ PostId, VoteTypeId })),
  ),
};

it("makes questions articles, and answers and comments a thread", async () => {
  const { board, articles, text } = await importContent(site, "stackexchange", dump);
  const [first, second] = await articles();
  expect(first).toMatchObject({
    title: "Why does green tea turn bitter?",
    body: "It is *very* bitter.\n\n```\nif (t > 80)\n  wait();\n```",
    createdAt: "2015-03-01T10:00:00.123Z",
    author: { name: "Sam" },
    likeCount: 2,
    viewCount: 70,
    commentCount: 4,
  });
  expect(second).toMatchObject({ title: "A <b> in a title", author: { name: "Sam-2" }, likeCount: 0 });
  expect(await outlineOf(site, first.id)).toEqual(["Too hot.", "-On the answer.", "Too long.", "On the *question*."]);
  const comments = await commentsOf(site, first.id);
  expect(comments.map(({ author, likeCount }) => [author?.name, likeCount])).toEqual([
    ["Sam-2", 1],
    [undefined, 0],
    [undefined, 0],
    ["Sam", 4],
  ]);
  expect(text).toContain("1 of the comments: its article is not on this board (Comments.xml line 5)");

  const answer = `/articles/${first.id}#comment-${comments[0].id}`;
  expect(second.body).toBe(
    `[This](/articles/${first.id}), [that](${answer}) and [not this](http://coffee.example/questions/1/how-fine-to-grind).`,
  );
  expect((await findImported(site, { board, sourceId: "7" })).id).toBe(second.id);
  expect(await redirectOf(site, "/questions/1/any-slug")).toBe(`/articles/${first.id}`);
  expect(await redirectOf(site, "/a/2")).toBe(answer);

  await site.drained();
  const { hotArticles } = await site
    .guest()
    .run("query ($board: String) { hotArticles(board: $board, period: ALL_TIME) { points } }", { board });
  // Two likes, one commenter who is not the author, and the views.
  expect(hotArticles).toEqual([{ points: 2 * 30 + 20 + 70 }, { points: 3 }]);
  expect(
    await site.guest().failure('mutation { signIn(name: "Sam", password: "any password") { token } }'),
  ).toMatchObject({ code: "UNAUTHENTICATED" });

  const before = await rowCounts(site);
  const again = await importContent(site, "stackexchange", dump, { board });
  expect(again.text).toContain("2 of the articles: already imported");
  expect(await rowCounts(site)).toEqual(before);
  expect(await articles()).toEqual([first, second]);
});

it("leaves out deleted posts with all that is below them, and the two that Stack Exchange makes up", async () => {
  const gone = { DeletionDate: "2015-04-01T00:00:00.000" };
  const question = (Id, more?) => ({ Id, PostTypeId: 1, ...on(1), Title: `q${Id}`, ...more });
  const answer = (Id, ParentId, more?) => ({ Id, PostTypeId: 2, ParentId, ...on(2), Body: `a${Id}`, ...more });
  const comment = (Id, PostId, more?) => ({ Id, PostId, ...on(3), Text: `c${Id}`, ...more });
  const { articles, text } = await importContent(site, "stackexchange", {
    "Posts.xml": table("posts", [
      question(1),
      question(2, gone),
      answer(3, 1),
      answer(4, 1, gone),
      answer(5, 2),
      question(1_000_000_001),
      answer(1_000_000_010, 1),
    ]),
    "Comments.xml": table("comments", [
      comment(1, 3),
      comment(2, 2),
      comment(3, 4),
      comment(4, 5),
      comment(5, 1, gone),
    ]),
  });
  const [first, ...others] = await articles();
  expect([first.title, others, await outlineOf(site, first.id)]).toEqual(["q1", [], ["a3", "-c1"]]);
  expect(text).toContain("1 of the articles: added to the dump by Stack Exchange");
});

it("takes Posts.xml alone, under the lower-case name that early dumps have", async () => {
  const { articles, text } = await importContent(site, "stackexchange", { "posts.xml": dump["Posts.xml"] });
  expect(await articles()).toMatchObject([
    { likeCount: 1, commentCount: 2, author: { name: "user5" } },
    { likeCount: 0 },
  ]);
  expect(text).toContain("There is no Votes.xml");
});

it.each(Object.keys(dump))("refuses a dump whose %s is truncated, and writes nothing", async (name) => {
  const before = await rowCounts(site);
  for (const length of [0, dump[name].length - 40, dump[name].lastIndexOf("</")]) {
    await expect(
      importContent(site, "stackexchange", { ...dump, [name]: dump[name].slice(0, length) }),
    ).rejects.toMatchObject({
      message: expect.stringContaining(`${name} is truncated`),
      extensions: { code: "BAD_USER_INPUT" },
    });
  }
  expect(await rowCounts(site)).toEqual(before);
});

it("fails the command with one line for a truncated dump", async () => {
  const folder = await writeFiles(site, { ...dump, "Votes.xml": dump["Votes.xml"].slice(0, -20) });
  const { code, stderr } = await runHotboard(["import", "stackexchange", folder, "--board", "cut"], site.env);
  expect(code).toBe(1);
  expect(stderr).toMatch(/^hotboard: .*Votes\.xml is truncated: line \d+.*\n$/);
});

describe.runIf(data)("real dumps", () => {
  /** Reads a table with no part of the importer. */
  async function rowsOf(folder, name) {
    const lines = (await readFile(join(folder, name), "utf8")).split("\n").filter((line) => line.includes("<row "));
    return lines.map((line) =>
      Object.fromEntries([...line.matchAll(/(\w+)="([^"]*)"/g)].map(([, key, value]) => [key, value])),
    );
  }

  it.each([
    ["beer-2016", [591, 3258, 3784, 1_344_158]],
    ["conlang.meta-2020", [54, 345, 355, 5376]],
  ])("%s has its counts, and the ranking that its XML gives", async (board, counts) => {
    const folder = join(data, "stackexchange", board);
    expect(await runHotboard(["import", "stackexchange", folder, "--board", board], site.env)).toMatchObject({
      code: 0,
    });
    const articles = await articlesOf(site, board);
    const sum = (field) => articles.reduce((total, article) => total + article[field], 0);
    expect([articles.length, sum("commentCount"), sum("likeCount"), sum("viewCount")]).toEqual(counts);

    const [posts, comments, votes] = await Promise.all(
      ["Posts.xml", "Comments.xml", "Votes.xml"].map((name) => rowsOf(folder, name)),
    );
    const expected = posts
      .filter((post) => post.PostTypeId === "1")
      .map((question) => {
        const answers = posts.filter((post) => post.ParentId === question.Id);
        const ids = [question.Id, ...answers.map(({ Id }) => Id)];
        const writers = [
          ...answers.map((answer) => answer.OwnerUserId),
          ...comments.filter(({ PostId }) => ids.includes(PostId)).map(({ UserId }) => UserId),
        ];
        const commenters = new Set(writers.filter((id) => id && id !== question.OwnerUserId)).size;
        const likes = votes.filter((vote) => vote.PostId === question.Id && vote.VoteTypeId === "2").length;
        return {
          points: 30 * likes + 20 * commenters + Number(question.ViewCount),
          article: { createdAt: `${question.CreationDate}Z` },
        };
      })
      .toSorted((a, b) => b.points - a.points || b.article.createdAt.localeCompare(a.article.createdAt));
    const { hotArticles } = await site
      .guest()
      .run(
        "query ($board: String) { hotArticles(board: $board, period: ALL_TIME, first: 100) { points article { createdAt } } }",
        { board },
      );
    expect(hotArticles).toEqual(expected.slice(0, 100));
    await site.drained();
    expect(await site.differences()).toEqual([]);
  });
});
