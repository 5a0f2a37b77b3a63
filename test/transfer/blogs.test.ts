import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { useSite } from "../support/site.ts";
import { item, post, thread, wpComment, wxr } from "./blog-files.ts";
import { findImported, importContent, outlineOf, redirectOf, writeFiles } from "./importing.ts";

const site = useSite();
const data = process.env.HOTBOARD_TEST_DATA;

it("takes WordPress's published posts and approved comments, and Disqus's comments on the same pages", async () => {
  const comments = [
    wpComment(1),
    wpComment(2, { parent: 1, user_id: 4 }),
    wpComment(3, { approved: "spam" }),
    wpComment(4, { approved: 0 }),
    wpComment(5, { parent: 4 }),
    wpComment(6, { type: "pingback" }),
  ];
  const { board, articles, text } = await importContent(
    site,
    "wordpress",
    wxr(
      item(1, {
        title: "Fish &amp;amp; &lt;em&gt;chips&lt;/em&gt;&nbsp;\u000B",
        content: "One\nline\n\nTwo",
        inside: comments.join(""),
      }),
      item(2, {
        content:
          '<a href="/?p=1">First</a>\n\n[caption id="a"]<img src="/a.png" alt="A"> Words[/caption]\n\n[gallery ids="9"]\n\n[code lang="js"]a < b[/code]',
        post_date_gmt: "0000-00-00 00:00:00",
        post_date: "2019-06-01 09:00:00",
      }),
      item(3, { status: "draft" }),
      item(4, { status: "private" }),
      item(5, { post_password: "secret", inside: wpComment(7) }),
      item(6, { post_type: "page" }),
      item(9, { post_type: "attachment", attachment_url: "https://blog.example/g.jpg" }),
    ),
  );
  const [first, second, ...others] = await articles();
  expect(others).toEqual([]);
  expect(first).toMatchObject({
    title: "Fish & chips",
    author: { name: "The Editor" },
    createdAt: "2019-05-06T07:08:09.000Z",
  });
  expect((await findImported(site, { url: "blog.example/post-1" })).bodyHtml).toMatch(
    /^<p>One<br ?\/?>\s*line<\/p>\s*<p>Two<\/p>/,
  );
  expect(second.createdAt).toBe("2019-06-01T00:00:00.000Z");
  expect(second.body.split(/\s*\n\s*\n/)).toEqual([
    `[First](/articles/${first.id})`,
    "![A](https://blog.example/a.png) Words",
    "![](https://blog.example/g.jpg)",
    "```js\na < b\n```",
  ]);
  expect(await outlineOf(site, first.id)).toEqual(["c1", "-c2", "(gone)", "-c5"]);
  expect(text).toContain("comments: 7 read, 3 written, 4 skipped");
  expect(await redirectOf(site, "/?p=2")).toBe(`/articles/${second.id}`);

  const gone = "<isDeleted>true</isDeleted>";
  const disqus = `<disqus>${[
    thread(70, "http://blog.example/post-2"),
    thread(71, "https://blog.example/elsewhere"),
    thread(72, "https://blog.example/deleted", gone),
    post(1, 70),
    post(2, 70, gone),
    post(3, 70, '<parent dsq:id="2"/>'),
    post(4, 70, "<isSpam>true</isSpam>"),
    post(5, 71),
    post(6, 72),
  ].join("\n")}</disqus>`;
  for (let run = 0; run < 2; run++) await importContent(site, "disqus", disqus, { board });
  expect(await articles()).toMatchObject([
    { commentCount: 3 },
    { commentCount: 2 },
    { title: "Thread 71", commentCount: 1 },
  ]);
  expect(await outlineOf(site, second.id)).toEqual(["p1", "(gone)", "-p3"]);
});

it("reads other programs' exports, with bare ampersands and without ids", async () => {
  // Long enough that references fall across the pieces in which a file is read.
  const comments = [wpComment(1, { id: 0, content: "`a && b`" }), wpComment(2, { id: 0 })].join("");
  const many = `<content:encoded>${"&amp;".repeat(70_000)}</content:encoded>`;
  const { articles } = await importContent(
    site,
    "wordpress",
    wxr(
      item(1, { post_id: 0, title: "Q&A & R&#38;D", inside: comments }),
      item(2, { post_id: 0 }).replace(/<content:.*encoded>/, many),
    ),
  );
  const [first, second] = (await articles()).toSorted((a, b) => b.commentCount - a.commentCount);
  expect([first.title, second.body]).toEqual(["Q&A & R&D", "&".repeat(70_000)]);
  expect(await outlineOf(site, first.id)).toEqual(["\\`a && b\\`", "c2"]);
});

it("keeps a cover's image, and finds a Disqus thread's post under a new permalink", async () => {
  const content = '<!-- wp:cover --><div class="wp-block-cover" style="background-image:url(/c.jpg)"><p>Over</p></div>';
  const { board, articles } = await importContent(site, "wordpress", wxr(item(8, { content })));
  const moved = thread(1, "https://blog.example/2019/old", "<id>8 https://blog.example/?p=8</id>");
  await importContent(site, "disqus", `<disqus>${moved}${post(1, 1)}</disqus>`, { board });
  expect(await articles()).toMatchObject([{ body: "![](https://blog.example/c.jpg)\n\nOver", commentCount: 1 }]);
});

it("expands no entity that a file declares", async () => {
  const file = join(await writeFiles(site, { "private.txt": "private" }), "private.txt");
  for (const declaration of [`SYSTEM "file://${file}"`, '"inline"']) {
    const xml = `<!DOCTYPE disqus [<!ENTITY leak ${declaration}>]><disqus>${thread(1, "&leak;")}</disqus>`;
    await expect(importContent(site, "disqus", xml)).rejects.toThrow("undefined entity");
  }
});

it("skips a body whose HTML would take too long to convert", async () => {
  const { text } = await importContent(
    site,
    "wordpress",
    wxr(item(1), item(2, { content: "<b>".repeat(600) }), item(3, { content: "<br>".repeat(20_001) })),
  );
  expect(text).toContain('2 of the articles: "body" is past its limit');
});

it("names a file of another format", async () => {
  await expect(importContent(site, "wordpress", "<disqus/>")).rejects.toThrow("starts with <disqus>, not <rss>");
  await expect(importContent(site, "wordpress", "<rss><channel><item/></channel></rss>")).rejects.toThrow("a feed");
});

describe.runIf(data)("real files", () => {
  const count = (text, pattern) => text.match(pattern)?.length ?? 0;
  const valueOf = (xml, name) => new RegExp(`<wp:${name}>(?:<!\\[CDATA\\[)?([^<\\]]*)`).exec(xml)?.[1].trim() ?? "";

  async function stored(format, file, options = {}) {
    const text = await readFile(join(data, file), "utf8");
    const { board } = await importContent(site, format, text, options);
    const [counts] = await site.db.query(
      `SELECT count(*)::int AS articles, coalesce(sum(comment_count), 0)::int AS comments, coalesce(sum(l.count), 0)::int AS likes
       FROM article.live_article a JOIN article.board b ON b.id = board_id
       LEFT JOIN comment.thread t ON t.article_id = a.id LEFT JOIN likes.article_count l ON l.article_id = a.id WHERE slug = $1`,
      [board],
    );
    return { text, counts };
  }

  it.each(["themeunittestdata.wordpress.xml", "isso-wordpress.xml"])(
    "%s has its published posts and approved comments",
    async (file) => {
      const { text, counts } = await stored("wordpress", `wordpress/${file}`);
      const posts = text
        .split("<item>")
        .filter(
          (one) =>
            valueOf(one, "post_type") === "post" &&
            valueOf(one, "status") === "publish" &&
            !valueOf(one, "post_password"),
        );
      const comments = posts
        .flatMap((one) => one.split("<wp:comment>").slice(1))
        .filter((one) => valueOf(one, "comment_approved") === "1" && !valueOf(one, "comment_type").endsWith("back"));
      expect(counts).toEqual({ articles: posts.length, comments: comments.length, likes: 0 });
    },
  );

  it("the Disqus export has its threads that are not empty, and their comments", async () => {
    const { text, counts } = await stored("disqus", "disqus/isso-disqus.xml");
    const threads = [...text.matchAll(/<thread dsq:id="(\d+)">([^]*?)<\/thread>/g)].filter(([xml]) =>
      xml.includes("<link>"),
    );
    const comments = text
      .match(/<post [^]*?<\/post>/g)
      .filter(
        (xml) =>
          !/<is(Deleted|Spam)>true/.test(xml) && threads.some(([, id]) => xml.includes(`<thread dsq:id="${id}"`)),
      );
    expect(counts).toEqual({ articles: threads.length, comments: comments.length, likes: 0 });
  });

  it.each([
    ["csv", "ChatbotData.csv", { map: "title=Q,body=A" }, /,\d\s*$/gm],
    ...["06", "07", "08"].map((month) => [
      "jsonl",
      `petitions_2019-${month}.jsonl`,
      { map: "id=petition_idx,body=content,createdAt=begin,likes=num_agree" },
      /^\{/gm,
    ]),
    ["jsonl", "autorag-queries.jsonl", { map: "body=query" }, /^\{/gm],
    ["jsonl", "autorag-corpus.jsonl", { map: "body=text" }, /^\{/gm],
    [
      "jsonl",
      "nsmc-reviews.jsonl",
      { map: "id=review_id,body=review,createdAt=date", dateFormat: "yy.MM.dd" },
      /^\{/gm,
    ],
  ])("%s %s has all its rows", async (format, file, options, row) => {
    const { text, counts } = await stored(format, `korean/${file}`, options);
    const likes = [...text.matchAll(/"num_agree": (\d+)/g)].reduce((sum, [, agreed]) => sum + Number(agreed), 0);
    expect(counts).toEqual({ articles: count(text, row), comments: 0, likes });
  });
});
