import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { useSite } from "../support/site.ts";
import { articlesOf, importContent, jsonLines, outlineOf, rowCounts } from "./importing.ts";

const site = useSite();
const csv = (content, options?) => importContent(site, "csv", content, options);
const jsonl = (rows, options?) =>
  importContent(site, "jsonl", typeof rows === "string" ? rows : jsonLines(rows), options);
const fieldsOf = async ({ articles }, field) => (await articles()).map((article) => article[field]);

async function expectRefusal(importing, text) {
  await expect(importing).rejects.toMatchObject({
    message: expect.stringContaining(text),
    extensions: { code: "BAD_USER_INPUT" },
  });
}

const CLEAN =
  'id,title,body,author,createdAt,likes,views\n1,첫 글,"a, ""b""\nc",홍길동,2019-06-25 15:04:00,3,1234\n2,Second,,,2019-07-01 09:00:00,0,5\n';

it.each([
  ["a clean file", CLEAN],
  ["a BOM and CRLF", `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`],
  ["UTF-16", Buffer.from(`\uFEFF${CLEAN}`, "utf16le"), { encoding: "utf-16le" }],
  [
    "spaces after its commas",
    CLEAN.replaceAll(/,(?![ "])/g, ", ")
      .replace("Second", '"Second"')
      .replace("1234", "1.234E+03"),
  ],
  ["gzip", gzipSync(CLEAN), { name: "posts.csv.gz" }],
  ["MySQL's escapes and nulls", CLEAN.replaceAll('""', '\\"').replace(",,,", ",\\N,NULL,"), { backslashEscapes: true }],
  [
    "semicolons, a title, empty rows and local numbers",
    'Posts, by title;;\n\n ID ;TITLE;Body;Author;Created At;Likes;Views;\n1;첫 글;"a, ""b""\nc";홍길동;25.06.2019 15:04;3,0;1.234;\n;;;;;;;\n2;Second;;;01.07.2019 09:00;;5;',
  ],
  [
    "tabs, a map and Korean Excel's dates",
    '제목\t내용\t글쓴이\t날짜\t추천\t조회\n첫 글\t"a, ""b""\nc"\t홍길동\t2019-06-25 오후 3:04\t3\t1,234\nSecond\t\t\t2019. 7. 1. 오전 9:00\t0\t5\n',
    { map: "title=제목,body=내용,author=글쓴이,createdAt=날짜,likes=추천,views=조회" },
  ],
])("reads the same posts from %s", async (_, content, options?) => {
  expect(await (await csv(content, options)).articles()).toMatchObject([
    {
      title: "첫 글",
      body: 'a, "b"\nc',
      author: { name: "홍길동" },
      createdAt: "2019-06-25T06:04:00.000Z",
      likeCount: 3,
      viewCount: 1234,
    },
    { title: "Second", body: "", author: null, createdAt: "2019-07-01T00:00:00.000Z", likeCount: 0, viewCount: 5 },
  ]);
});

it("reads all of CP949 when told to, and never guesses", async () => {
  // The first syllable is one that EUC-KR lacks.
  const content = Buffer.concat([Buffer.from("title\n"), Buffer.from("8c63b9e6b0a2c7cf", "hex")]);
  await expectRefusal(csv(content), "--encoding");
  expect(await fieldsOf(await csv(content, { encoding: "CP949" }), "title")).toEqual(["똠방각하"]);
});

it("reads cells that are longer than a piece of the file", async () => {
  const body = '가"\r\n'.repeat(30_000);
  const imported = await csv(`title,body\r\nLong,"${body.replaceAll('"', '""')}"\r\nShort,x\r\n`);
  expect(await fieldsOf(imported, "body")).toEqual([body.replaceAll("\r", ""), "x"]);
});

it.each([
  "2020-03-04T05:06:00Z",
  "2020-03-04T14:06:00.000000+09:00",
  "2020-03-04 10:36:00 +0530",
  "2020-03-04 00:06:00-05",
  "2020/3/4 14:06",
  "2020년 3월 4일 (수) 오후 2시 6분",
  "20200304140600",
  "Wed, 04 Mar 2020 05:06:00 GMT",
  "March 4, 2020 at 2:06 PM",
  "4-Mar-2020 14:06",
  "Wed Mar 04 05:06:00 +0000 2020",
  "Wed Mar  4 14:06:00 2020",
  1_583_298_360,
  1_583_298_360_000,
])("reads the date %s", async (createdAt) => {
  expect(await fieldsOf(await jsonl([{ title: "t", createdAt }]), "createdAt")).toEqual(["2020-03-04T05:06:00.000Z"]);
});

it.each([
  ["3/4/2020 14:06", "M/d/yyyy H:mm", "2020-03-04T19:06:00.000Z"],
  ["3/4/2020 14:06", "d/M/yyyy H:mm", "2020-04-03T18:06:00.000Z"],
  ["3/8/2020 3:30", "M/d/yyyy H:mm", "2020-03-08T07:30:00.000Z"],
  ["15.08.25", "yy.MM.dd", "2015-08-25T04:00:00.000Z"],
  ["43894.5", "excel", "2020-03-04T17:00:00.000Z"],
])("asks how to read %s, and reads it as %s", async (createdAt, dateFormat, expected) => {
  const rows = [{ title: "t", createdAt }];
  await expectRefusal(jsonl(rows), "--date-format");
  expect(await fieldsOf(await jsonl(rows, { dateFormat, timeZone: "America/New_York" }), "createdAt")).toEqual([
    expected,
  ]);
});

it("refuses, writing nothing, what it could only guess at", async () => {
  const before = await rowCounts(site);
  await expectRefusal(csv("title,createdAt\na,25/6/2019\nb,6/25/2019\n"), "--date-format");
  await expectRefusal(csv("title,createdAt\na,2019-06-25\n", { dateFormat: "yyyy-mm-dd" }), "M for the month");
  await expectRefusal(csv(CLEAN, { timeZone: "Seoul" }), "--time-zone");
  await expectRefusal(csv("title,content\na,b\n"), "--map");
  await expectRefusal(csv("article_id,title,body\n1,a,b\n"), "articles or comments");
  await expectRefusal(csv("id,parent_id,body\n2,1,b\n"), "a parent but no article");
  await expectRefusal(jsonl([{ title: "a", body: ["b", "c"] }]), '"body" holds a list');
  await expectRefusal(csv("title,Body,body\na,b,c\n"), "Two columns");
  await expectRefusal(csv(CLEAN, { map: "title=subject" }), 'no column "subject"');
  await expectRefusal(csv(CLEAN, { map: "subject=title" }), "not a field");
  await expectRefusal(csv(CLEAN, { only: ["board=free"] }), 'no column "board"');
  await expectRefusal(csv('title,body\na,"say \\"hi\\" now"\n'), "--backslash-escapes");
  await expectRefusal(csv('title,body\na,b\nc,"cut he'), "row 3 is never closed");
  await expectRefusal(jsonl([{ title: "a", text: "b" }], { map: "body=txt" }), 'no column "txt"');
  await expectRefusal(jsonl('{"title":"a"}\n{"title":"cut'), "truncated: line 2");
  await expectRefusal(jsonl(""), "no rows");
  await expectRefusal(jsonl('[{"title":"a"}]'), "one JSON document");
  expect(await rowCounts(site)).toEqual(before);
});

it("skips each faulty row alone, and says which and why", async () => {
  const good = { title: "Good", body: "😀".repeat(100_000) };
  const imported = await jsonl(
    `${jsonLines([
      { id: 1, ...good },
      { id: 1, title: "Same id" },
      { title: "x".repeat(301) },
      { title: "NUL", body: "a\0b" },
      { title: "Half \uD83D" },
      { title: "Date", createdAt: "2019-02-30" },
      { title: "Count", views: "1.5" },
      { title: " ", body: "" },
    ])}{oops\n`,
  );
  expect(await imported.articles()).toMatchObject([good]);
  expect(imported.text).toContain("articles: 9 read, 1 written, 8 skipped");
  for (const line of [
    "an earlier row has the same id (line 2)",
    '"title" is past its limit (line 3)',
    '"body" is not valid (line 4)',
    '"title" is not valid (lines 5, 8)',
    '"createdAt" is not valid (line 6)',
    '"views" is not valid (line 7)',
    "not a JSON object (line 9)\n      line 9: Expected property name",
  ]) {
    expect(imported.text).toContain(line);
  }
  expect((await csv("title,body\na,b\nc\nd,e,f\n")).text).toContain("its cells do not match the header (rows 3-4)");
});

it("keeps a post whose count or date is missing in words, and leaves out a row of totals", async () => {
  const imported = await csv(
    'title,body,createdAt,likes,views\nA,a,N/A,n/a,12회\nTotal,,2020-01-01,#DIV/0!,3\nTotal,,,4,"1,500"\n합계\n',
  );
  expect(await imported.articles()).toMatchObject([
    { title: "Total", likeCount: 0, viewCount: 3 },
    { title: "A", likeCount: 0, viewCount: 12 },
  ]);
  expect(imported.text).toContain("A value of likes that is no number became 0 (rows 2-3)");
  expect(imported.text).toContain("2 of the other rows: a total, not a post (rows 4-5)");
});

it("reads the NaN that Python writes", async () => {
  expect(await (await jsonl('{"title":"NaN \\" NaN","likes":NaN}\n')).articles()).toMatchObject([
    { title: 'NaN " NaN', likeCount: 0 },
  ]);
});

it("shows an indented post as a paragraph, and stores plain text as it was typed", async () => {
  const shown = async (content, options?) =>
    articlesOf(site, (await csv(content, options)).board, "format body bodyHtml");
  const indented = await shown(
    'title,body\nA,"      안녕하세요.\n\n     Second line"\nB,"    <b>One</b>\n\n    Two"\n',
  );
  expect(indented.map(({ bodyHtml }) => bodyHtml.match(/<\w+/g).join(""))).toEqual(["<p<p", "<p<strong<p"]);
  const typed = { format: "TEXT", body: "  # *a* &amp;\n- b" };
  expect(await shown(`title,body\nA,"${typed.body}"\n`, { bodyFormat: "text" })).toMatchObject([typed]);
  expect(await shown(`title,body,wr_option\nA,"${typed.body}",\n`)).toMatchObject([typed]);
});

it.each(["text", "markdown"])(
  "leads an old address in %s to its new home, without its particle",
  async (bodyFormat) => {
    const rows = [1, 2].map((id) => ({ title: "t", url: `https://${bodyFormat}.example/${id}`, body: "" }));
    rows[1].body = `${rows[0].url}에서 봤어요`;
    const [first, second] = await (await jsonl(rows, { bodyFormat })).articles();
    expect(second.body).toBe(`[${rows[0].url}](/articles/${first.id})에서 봤어요`);
  },
);

it("reads the character references in a title or a name, unless the file is said to hold no HTML", async () => {
  const rows = [{ title: "Q&amp;A &#39;x&#39; <b> R&D a&copy=1 &notes;", author: "Tom &amp; Jo" }];
  expect(await (await jsonl(rows)).articles()).toMatchObject([
    { title: "Q&A 'x' <b> R&D a&copy=1 &notes;", author: { name: "Tom & Jo" } },
  ]);
  expect(await fieldsOf(await jsonl(rows, { bodyFormat: "markdown" }), "title")).toEqual([rows[0].title]);
});

it("titles a post by its first words, and converts only bodies that are HTML", async () => {
  const bodies = ["**Bold** start", "word ".repeat(30), "<p>One</p><p>Two</p>", "Close it with `</div>`."];
  expect(await (await jsonl(bodies.map((body) => ({ body })))).articles()).toMatchObject([
    { title: "Bold start", body: bodies[0] },
    { title: `${"word ".repeat(12).trim()}…` },
    { title: "One Two", body: "One\n\nTwo" },
    { body: bodies[3] },
  ]);
  expect(await fieldsOf(await jsonl([{ body: "# *a*" }], { bodyFormat: "text" }), "title")).toEqual(["# *a*"]);
});

it("keeps every digit of a large id, and maps nested keys", async () => {
  const lines = '{"id":9007199254740993,"title":"a","user":{"name":"Nested"}}\n{"id":9007199254740992,"title":"b"}';
  expect(await fieldsOf(await jsonl(lines, { map: "author=user.name" }), "author")).toMatchObject([
    { name: "Nested" },
    null,
  ]);
});

it("imports a Gnuboard table twice, for articles and for comments, and leaves secrets out", async () => {
  const table = `wr_id,wr_parent,wr_is_comment,wr_comment,wr_comment_reply,wr_option,wr_subject,wr_content
1,1,0,4,,html1,공지,<b>안녕</b>
2,2,0,1,,"html1,secret",비밀,비밀 글
3,1,1,1,,,,첫째
4,1,1,2,,secret,,비밀 댓글
5,1,1,1,A,,,첫째의 답글
6,1,1,2,A,,,비밀의 답글
7,2,1,1,,,,비밀 글의 댓글`;
  const { board, articles } = await csv(table, { map: "id=wr_id,title=wr_subject,body=wr_content" });
  await csv(table, { board, map: "id=wr_id,articleId=wr_parent,body=wr_content" });
  const posts = await articles();
  expect(posts).toMatchObject([{ title: "공지", body: "**안녕**", commentCount: 3 }]);
  expect(await outlineOf(site, posts[0].id)).toEqual(["첫째", "-첫째의 답글", "(gone)", "-비밀의 답글"]);
});

it("takes one board of a Rhymix table", async () => {
  const table =
    "document_srl,module_srl,title,content,status\n1,50,A,,PUBLIC\n2,51,B,,PUBLIC\n3,50,C,,SECRET\n4,50,D,,TEMP\n";
  expect(
    await fieldsOf(await csv(table, { map: "id=document_srl,body=content", only: ["module_srl=50"] }), "title"),
  ).toEqual(["A"]);
});

it("reads Rhymix's escaped titles, hidden comments and anonymous authors", async () => {
  const map = "body=content,author=nick_name,authorId=member_srl,createdAt=regdate";
  const { board, articles } = await csv(
    "document_srl,title,content,nick_name,member_srl,regdate\n1,Q&amp;A <1>,,익명,-4,20200101\n2,B,,익명,-5,20200102\n",
    { map: `id=document_srl,${map}` },
  );
  const rows = [0, 1, 2, 5, 7].map((status) => `1${status},1,status ${status},,0,20200103,${status}\n`);
  await csv(`comment_srl,document_srl,content,nick_name,member_srl,regdate,status\n${rows.join("")}`, {
    board,
    map: `id=comment_srl,articleId=document_srl,${map}`,
  });
  const [first, second] = await articles();
  expect([first.title, first.author]).toEqual(["Q&A <1>", second.author]);
  expect(await outlineOf(site, first.id)).toEqual(["status 1"]);
});

it.each([
  ["is_secret", "t", "f"],
  ["secret_yn", "Y", "N"],
  ["isDeleted", "TRUE", "FALSE"],
  ["deleted_at", "2020-01-01 00:00:00", "NULL"],
  ["post_status", "draft", "publish"],
])("leaves out a row whose %s is %s", async (column, hidden, shown) => {
  const imported = await csv(`title,body,${column}\nHidden,,${hidden}\nShown,,${shown}\n`);
  expect(await fieldsOf(imported, "title")).toEqual(["Shown"]);
  expect(imported.text).toContain(`its "${column}" marks it`);
});

it("joins ids that a spreadsheet or pandas wrote as numbers", async () => {
  const { board, articles } = await csv('id,title\n"1,001",A\n');
  await csv("id,articleId,parentId,body\n7,1001,,a\n8,1001.0,7.0,b\n", { board });
  expect(await outlineOf(site, (await articles())[0].id)).toEqual(["a", "-b"]);
});

it("reads JSON Lines with any line ends, keeps the word NULL, and names the lists that it leaves", async () => {
  const imported = await jsonl('{"title":"NULL","body":"a","comments":[{"body":"b"}]}\r{"title":"B"}\r\n');
  expect(await fieldsOf(imported, "title")).toEqual(["NULL", "B"]);
  expect(imported.text).toContain('Columns that were not imported: "comments"');
});

it("keeps apart two sources' members who have one id", async () => {
  const authorOf = async (author) => (await fieldsOf(await jsonl([{ title: "t", author, authorId: 1 }]), "author"))[0];
  const [ann, bob] = [await authorOf("Ann"), await authorOf("Bob")];
  expect([ann.name, bob.name, await authorOf("Ann")]).toEqual(["Ann", "Bob", ann]);
});
