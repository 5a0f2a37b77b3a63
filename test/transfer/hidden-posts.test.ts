import { expect, it } from "vitest";
import { useSite } from "../support/site.ts";
import { fields, item, post, thread, wpComment, wxr } from "./blog-files.ts";
import { importContent, outlineOf, redirectOf } from "./importing.ts";

const site = useSite();
const titlesOf = async ({ articles }) => (await articles()).map(({ title }) => title).toSorted();
const meta = (key, value, owner = "post") => `<wp:${owner}meta>${fields("wp:meta_", { key, value })}</wp:${owner}meta>`;
/** Each test has a blog of its own, since a hidden address holds for the whole site. */
const at = (host, xml) => xml.replaceAll("blog.example", host);
const ultimateMember = (level) => `a:2:{s:26:"_um_custom_access_settings";b:1;s:14:"_um_accessible";i:${level};}`;

it("skips the posts that a membership plugin restricts, with their comments", async () => {
  const settings = [
    ["_jetpack_newsletter_access", "paid_subscribers", "everybody"],
    ["_jetpack_newsletter_access", "subscribers", ""],
    ["_jetpack_memberships_contains_paid_content", "1", ""],
    ["rcp_subscription_level", "a:1:{i:0;i:2;}", "a:0:{}"],
    ["rcp_user_level", "Subscriber", "All"],
    ["um_content_restriction", ultimateMember(2), ultimateMember(0)],
    ["_wpmem_block", "1", "0"],
    ["_members_access_role", "editor", ""],
    ["memberful_acl", 'a:1:{s:12:"subscription";a:1:{i:7;i:7;}}', 'a:1:{s:12:"subscription";a:0:{}}'],
    ["pms-content-restrict-user-status", "loggedin", ""],
    [
      "_issuem_leaky_paywall_visibility",
      'a:1:{s:15:"visibility_type";s:4:"only";}',
      'a:1:{s:15:"visibility_type";s:7:"default";}',
    ],
    ["patreon-level", "5", "0"],
    ["_theme_members_only", "yes", "no"],
  ];
  const contents = [
    "Free<!-- wp:jetpack/paywall /-->Paid",
    "<!-- wp:premium-content/container -->Paid<!-- /wp:premium-content/container -->",
    '<!-- wp:paragraph {"metadata":{"blockVisibility":false}} --><p>Hidden</p><!-- /wp:paragraph -->',
    'Free [membership level="1"]Paid[/membership]',
    "[s2If is_user_logged_in()]Paid[/s2If]",
  ];
  const imported = await importContent(
    site,
    "wordpress",
    at(
      "plugins.example",
      wxr(
        ...settings.flatMap(([key, closed, open], i) => [
          item(100 + i, { inside: meta(key, closed) + wpComment(1) }),
          item(200 + i, { title: "Open", inside: meta(key, open) }),
        ]),
        ...contents.map((content, i) => item(300 + i, { content })),
        item(1, {
          title: "Open",
          content: "A [private] word",
          inside: wpComment(2).replace("</wp:comment>", `${meta("private", 1, "comment")}$&`),
        }),
      ),
    ),
  );
  expect(await titlesOf(imported)).toEqual(Array(settings.length + 1).fill("Open"));
  expect(imported.report.written.comment).toBe(0);
  expect(imported.text).toContain("3 of the articles: restricted to members by Jetpack");
  expect(imported.text).toContain("5 of the articles: part of it is for members only");
});

it("follows the rules on categories and MemberPress's, and stops for rules that the export lacks", async () => {
  const category = (id, slug, parent = "", inside = "") =>
    `<wp:category>${fields("wp:", { term_id: id, category_nicename: slug, category_parent: parent })}${inside}</wp:category>`;
  const filed = (id, slug) => item(id, { inside: `<category domain="category" nicename="${slug}"/>` });
  const rule = (id, type, content) =>
    item(id, {
      post_type: "memberpressrule",
      inside: meta("_mepr_rules_type", type) + meta("_mepr_rules_content", content),
    });
  const blog = (...more) =>
    at(
      "rules.example",
      wxr(
        category(1, "club", "", meta("um_content_restriction", ultimateMember(2), "term")),
        category(2, "inner", "club"),
        category(3, "paid"),
        category(4, "news"),
        filed(1, "inner"),
        filed(2, "paid"),
        filed(3, "news"),
        item(4),
        rule(5, "category", 3),
        rule(6, "single_post", 4),
        ...more,
      ),
    );
  expect(await titlesOf(await importContent(site, "wordpress", blog()))).toEqual(["Post 3"]);
  await expect(importContent(site, "wordpress", blog(rule(7, "custom", "^/2019")))).rejects.toThrow("MemberPress");
  const shop = blog(item(7, { post_type: "page", content: "[pmpro_checkout]" }));
  await expect(importContent(site, "wordpress", shop)).rejects.toThrow(/Paid Memberships Pro.*--assume-public/);
  expect(await titlesOf(await importContent(site, "wordpress", shop, { assumePublic: true }))).toEqual(["Post 3"]);
});

const BLOG = wxr(
  item(1),
  item(2, { status: "private" }),
  item(3, { post_password: "x" }),
  item(4, { inside: meta("_jetpack_newsletter_access", "paid_subscribers") }),
  item(5, { status: "draft" }),
  item(6, { status: "private", post_type: "page" }),
  item(7, { post_type: "page" }),
);
const disqusOf = (threads) =>
  `<disqus>${threads.map(([link, more], i) => thread(70 + i, link, more) + post(i + 1, 70 + i)).join("\n")}</disqus>`;
const THREADS = [
  ["https://blog.example/post-7/"],
  ["http://www.blog.example/post-2"],
  ["https://blog.example/post-3/comment-page-2/?replytocom=9"],
  ["https://blog.example/renamed/", "<id>4 https://blog.example/?p=4</id>"],
  ["https://blog.example/?p=5"],
  ["https://blog.example/post-6/"],
];

it.each(["the same", "another"])("leaves out the Disqus threads of hidden posts, on %s board", async (which) => {
  const host = `${which.at(-1)}.example`;
  const { board } = await importContent(site, "wordpress", at(host, BLOG));
  const threads = [
    ...THREADS,
    ["https://blog.example/post-2/?from=mail"],
    ["https://blog.example/gone/", "<id>9 https://blog.example/?p=9</id>"],
  ];
  const imported = await importContent(
    site,
    "disqus",
    at(host, disqusOf(threads)),
    which === "another" ? {} : { board },
  );
  expect((await titlesOf(imported)).filter((title) => title !== "Post 1")).toEqual(["Thread 70"]);
  expect(imported.text).toContain("7 of the comments: its post was skipped");
});

it("removes what Disqus brought first, once WordPress shows that it was hidden, and only once", async () => {
  const host = "first.example";
  const disqus = await importContent(site, "disqus", at(host, disqusOf(THREADS)));
  const { id } = (await disqus.articles()).find(({ title }) => title === "Thread 71");
  const importBlog = (dryRun?) => importContent(site, "wordpress", at(host, BLOG), { board: disqus.board, dryRun });
  expect((await importBlog(true)).text).toContain("This import removes it");
  expect(await disqus.articles()).toHaveLength(6);
  await importBlog();
  await expect.poll(() => titlesOf(disqus)).toEqual(["Post 1", "Thread 70"]);
  expect(await redirectOf(site, "/renamed/")).toBeNull();
  await site.drained();
  expect(await site.differences()).toEqual([]);

  const moderator = await site.member({ role: "MODERATOR" });
  await moderator.run('mutation ($id: ID!) { setArticleRemoved(id: $id, removed: false, reason: "Fine") }', { id });
  await importBlog();
  expect(await titlesOf(disqus)).toEqual(["Post 1", "Thread 70", "Thread 71"]);
});

it("leaves out previews, private titles and unused threads of Disqus on its own", async () => {
  const threads = [
    ["https://blog.example/open"],
    ["https://blog.example/?p=5&amp;preview=true"],
    ["https://blog.example/p/0b9f6a3c-1d2e-4f50-8a6b-7c8d9e0f1a2b/"],
    ["https://blog.example/b/post-preview?token=x"],
    ["https://blog.example/diary"],
  ];
  const xml = disqusOf(threads)
    .replace("Thread 74", "비공개: 일기")
    .replace("</disqus>", `${thread(9, "https://blog.example/unused")}$&`);
  expect(await titlesOf(await importContent(site, "disqus", at("alone.example", xml)))).toEqual(["Thread 70"]);
});

it("gives a published post the comments of the thread that its preview opened", async () => {
  const { board, articles } = await importContent(site, "wordpress", at("later.example", BLOG));
  await importContent(site, "disqus", disqusOf([["https://later.example/?p=1&amp;preview=true"]]), { board });
  expect(await outlineOf(site, (await articles())[0].id)).toEqual(["p1"]);
});
