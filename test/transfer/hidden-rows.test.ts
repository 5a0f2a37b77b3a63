import { expect, it } from "vitest";
import { runHotboard } from "../support/process.ts";
import { useSite } from "../support/site.ts";
import { articlesOf, importContent, jsonLines, outlineOf, rowCounts, writeFiles } from "./importing.ts";

const site = useSite();
const csv = (content, options?) => importContent(site, "csv", content, options);
const titlesOf = async ({ articles }) => (await articles()).map(({ title }) => title);
/** One row for each value, which is also its title. */
const tableOf = (column, values) => `title,body,${column}\n${values.map((value) => `(${value}),,${value}\n`).join("")}`;

it.each([
  ["hidden", ["true", "1", "1.0", "Y", "yes", "on"], ["false", "0", "N", ""]],
  ["is_public", ["0", "FALSE", "n"], ["1", "TRUE"]],
  ["published", ["false", "draft", "2999-01-01"], ["true", "2020-01-01"]],
  ["IsVisible", ["f"], ["t"]],
  ["bd_secret", ["Y"], ["N"]],
  ["USE_AT", ["N"], ["Y"]],
  ["display_yn", ["N"], ["Y"]],
  ["ishidden", ["1"], ["0"]],
  ["members_only", ["1"], ["0"]],
  ["Visibility", ["private", "Members", "unlisted", "only me"], ["public", "everyone"]],
  ["status", ["pending", "hidden", "auto-draft", "Pending Review", "future"], ["published", "open", "closed", ""]],
  ["moderation_status", ["rejected"], ["approved"]],
  ["published_at", ["", "2999-01-01 00:00:00"], ["2020-01-01 00:00:00"]],
  ["hiddenAt", ["1583298360"], ["", "0000-00-00 00:00:00"]],
  ["_jetpack_newsletter_access", ["paid_subscribers"], ["everybody", ""]],
  ["공개 여부", ["비공개", "N", "X", "아니오"], ["공개", "Y", "O", "예"]],
  ["비밀글", ["Y", "예", "비밀글"], ["N", ""]],
  ["삭제여부(Y/N)", ["Y"], ["N"]],
  ["노출YN", ["N"], ["Y"]],
  ["삭제일시", ["2020-01-01"], [""]],
  ["공개범위", ["나만 보기", "회원공개"], ["전체 공개"]],
  ["상태", ["임시저장", "승인 대기", "블라인드"], ["정상", "답변완료"]],
  ["게시상태", ["숨김"], ["게시중"]],
])("skips the rows whose %s is %j", async (column, hidden, shown) => {
  const imported = await csv(tableOf(column, [...hidden, ...shown]));
  expect(await titlesOf(imported)).toEqual(shown.map((value) => `(${value})`));
  expect(imported.text).toContain(`${hidden.length} of the articles: its "${column}" marks it as hidden`);
});

it("reads JSON's booleans, nested flags and lists, but not the flags of an author", async () => {
  const rows = [
    { title: "a", user: { private: true, status: "banned" }, visibility: [] },
    { title: "b", meta: { isHidden: true } },
    { title: "c", visibility: { type: "private" } },
    { title: "d", visibility: ["members"] },
  ].map((row) => ({ body: "", ...row }));
  expect(await titlesOf(await importContent(site, "jsonl", jsonLines(rows)))).toEqual(["a"]);
});

it.each([
  ["status", "published", "2"],
  ["status", "published", "limbo"],
  ["state", "", "P"],
  ["visibility", "public", "1"],
  ["access_level", "", "2"],
  ["hidden", "0", "maybe"],
  ["is_public", "1", ""],
  ["hidden_from_guests", "0", "1"],
  ["show_in_list", "1", "0"],
  ["type", "article", "secret"],
  ["공개여부", "공개", "부분"],
  ["읽기권한", "전체", "3"],
])("stops where %s is %j and then %j, and goes on as told", async (column, shown, value) => {
  const [table, before] = [tableOf(column, [shown, value]), await rowCounts(site)];
  const pair = `${column}=${value}`;
  const { message } = await csv(table).catch((error) => error);
  expect(message).toContain(`Row 3: the column "${column}"`);
  expect(message).toContain(`--hidden ${pair} to skip such rows, --public ${pair} to import them`);
  expect(await rowCounts(site)).toEqual(before);
  expect(await titlesOf(await csv(table, { hidden: [pair] }))).toEqual([`(${shown})`]);
  for (const rule of [pair, column])
    expect((await csv(table, { public: [rule], dryRun: true })).report.written.article).toBe(2);
});

it.each([
  ["flags", ["hidden"]],
  ["flags", ["pinned", "private"]],
  ["options", "html,secret"],
])("stops where the list %s is %j", async (column, value) => {
  const lines = jsonLines([["pinned", "html"], value].map((list) => ({ title: "t", body: "", [column]: list })));
  await expect(importContent(site, "jsonl", lines)).rejects.toThrow(`Row 2: the column "${column}"`);
});

it("stops for a flag that only later lines have, for two flags of one name, and for a password", async () => {
  const unmarked = jsonLines([
    { title: "a", body: "x".repeat(90_000) },
    { title: "b", body: "x".repeat(90_000) },
  ]);
  const lines = unmarked.repeat(8) + jsonLines([{ title: "c", published: true }]);
  await expect(importContent(site, "jsonl", lines)).rejects.toThrow("--hidden published=");
  expect(await titlesOf(await importContent(site, "jsonl", lines, { hidden: ["published="] }))).toEqual(["c"]);
  await expect(csv("title,body,hidden,Hidden\na,,1,0\n")).rejects.toThrow("Two columns");
  await expect(csv("title,body\na,b\n", { hidden: ["level=2"] })).rejects.toThrow('no column "level"');
  const locked = tableOf("password", ["", "hunter2"]);
  await expect(csv(locked)).rejects.toThrow(/^(?!.*hunter2).*--hidden password --public password=/);
  expect(await titlesOf(await csv(locked, { hidden: ["password"], public: ["password="] }))).toEqual(["()"]);
});

it("takes columns that only sound like flags", async () => {
  const row = {
    display_name: "Admin",
    comment_status: "closed",
    ping_status: "open",
    public_id: "0",
    open_count: "0",
    is_notice: "1",
    locked: "true",
    게시판: "자유",
    게시일: "",
    사용자: "관리자",
    비밀번호: "1234",
    비밀글: "N",
    status: "접수",
  };
  const rows = [row, { ...row, status: "담당자 배정" }].map((one) => ({ title: "t", body: "", ...one }));
  expect(await titlesOf(await importContent(site, "jsonl", jsonLines(rows)))).toEqual(["t", "t"]);
});

it("leaves out hidden comments, and the comments of hidden posts", async () => {
  const { board, articles } = await csv("id,title,body,hidden\n1,Shown,,0\n2,Hidden,,1\n");
  await csv("id,articleId,parentId,body,visible\n1,1,,a,1\n2,1,,b,0\n3,1,2,c,1\n4,2,,d,1\n", { board });
  const [first, ...others] = await articles();
  expect([await outlineOf(site, first.id), others]).toEqual([["a", "(gone)", "-c"], []]);
});

it("takes --public and --hidden on the command line", async () => {
  const folder = await writeFiles(site, { "posts.csv": tableOf("status", [1, 2, 3]) });
  const options = "--board levels --public status=1 --public status=3 --hidden status".split(" ");
  expect(await runHotboard(["import", "csv", `${folder}/posts.csv`, ...options], site.env)).toMatchObject({ code: 0 });
  expect(await articlesOf(site, "levels")).toMatchObject([{ title: "(1)" }, { title: "(3)" }]);
});
