import { get, type IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";
import { expect, it } from "vitest";
import { useSite } from "../support/site.ts";
import { readXml } from "./xml.ts";

// No HOTBOARD_PUBLIC_URL, but for the gateway that a test adds.
const site = useSite({ workers: false });

const fetchAsGuest = (path, headers = {}) => site.guest().fetch(path, { headers });
const entriesOf = async (path) => (await readXml(fetchAsGuest(path))).all("entry");
const titlesOf = async (path) => (await entriesOf(path)).map((entry) => entry.one("title").text);

async function addBoard(slug, name = slug) {
  const admin = await site.member({ role: "ADMIN" });
  await admin.run("mutation ($slug: String!, $name: String!) { createBoard(slug: $slug, name: $name) { id } }", {
    slug,
    name,
  });
  return admin;
}

/** `fetch` does not let a caller choose the Host header. */
async function fetchWithHost({ url }, path, host, more = {}) {
  const response = await new Promise<IncomingMessage>((resolve, reject) =>
    get(url + path, { headers: { host, ...more } }, resolve).on("error", reject),
  );
  return { status: response.statusCode, caching: response.headers["cache-control"], body: await text(response) };
}

it("lists the newest 30 articles of the site, and of one board", async () => {
  const admin = await addBoard("자유", "자유 게시판");
  expect(await entriesOf("/boards/자유/feed.xml")).toEqual([]);
  const id = await admin.post({ board: "자유", title: "첫 글", body: "**안녕**" });
  for (let i = 1; i <= 30; i++) await admin.post({ title: `Post ${i}` });
  expect(await titlesOf("/feed.xml")).toEqual(Array.from({ length: 30 }, (_, i) => `Post ${30 - i}`));

  const response = await fetchAsGuest("/boards/자유/feed.xml");
  expect(response.headers.get("content-type")).toBe("application/atom+xml; charset=utf-8");
  const feed = await readXml(response);
  const { article } = await admin.run(`{ article(id: "${id}") { createdAt } }`);
  const page = `${site.url}/boards/%EC%9E%90%EC%9C%A0`;
  expect(feed).toMatchObject({ name: "feed", namespace: "http://www.w3.org/2005/Atom" });
  expect(["title", "updated"].map((name) => feed.one(name).text)).toEqual([
    "자유 게시판 · Hotboard",
    article.createdAt,
  ]);
  expect(feed.all("link").map(({ attributes }) => attributes.href)).toEqual([`${page}/feed.xml`, page]);
  expect(feed.all("entry").map(({ children }) => Object.fromEntries(children.map((c) => [c.name, c.text])))).toEqual([
    expect.objectContaining({
      id: `${site.url}/articles/${id}`,
      title: "첫 글",
      updated: article.createdAt,
      summary: "안녕",
      content: "<p><strong>안녕</strong></p>\n",
    }),
  ]);
  expect(feed.one("entry").one("author").one("name").text).toBe(admin.name);
});

it("answers 404 for a board that does not exist", async () => {
  for (const slug of ["nowhere", "%00", "%E0%A4"])
    expect((await fetchAsGuest(`/boards/${slug}/feed.xml`)).status).toBe(404);
});

it("keeps users' text as text, and replaces what XML cannot hold", async () => {
  const markup = `"']]></title><b x="&amp;">😀`;
  const id = await (await addBoard("odd", markup)).post({ board: "odd" });
  // As an import may store it.
  await site.db.query("UPDATE article.article SET title = $2, body = $2, format = 'TEXT' WHERE id = $1", [
    id,
    `${markup}\u0001\u001B\uFFFE\uFFFF\r.`,
  ]);
  const [entry] = await entriesOf("/boards/odd/feed.xml");
  expect(entry.one("title").text).toBe(`${markup}${"\uFFFD".repeat(4)}\r.`);
  expect(entry.one("category").attributes.label).toBe(markup);
  expect(entry.one("content").text).toContain(`]]&gt;&lt;/title&gt;&lt;b x="&amp;amp;"&gt;😀`);
});

it("makes links and images absolute, and leaves a very long body to its page", async () => {
  const author = await site.member();
  const image = `/images/${"a".repeat(32)}`;
  const code = '`<a href="/code">`';
  const body = `[a](/search?q=1&copy=2) [b](./12) [c](#top) [d](//other.example/x) [e](mailto:a@b.example) ![f](${image}) ${code}`;
  const id = await author.post({ body });
  await author.post({ body: "word ".repeat(11_000) });
  const [long, linked] = await entriesOf("/feed.xml");
  const html = linked.one("content").text;
  expect([...html.matchAll(/<\w+ (?:href|src)="(.*?)"/g)].map(([, address]) => address)).toEqual([
    `${site.url}/search?q=1&amp;copy=2`,
    `${site.url}/articles/12`,
    `${site.url}/articles/${id}#top`,
    "http://other.example/x",
    "mailto:a@b.example",
    site.url + image,
  ]);
  expect(html).toContain('<code>&lt;a href="/code"&gt;</code>');
  expect([long.one("content"), long.one("summary").text.slice(0, 9)]).toEqual([undefined, "word word"]);
});

it("answers 304 until an article is removed, which leaves every feed and sitemap at once, on any gateway", async () => {
  const admin = await addBoard("brief");
  const author = await site.member();
  await author.post({ board: "brief" });
  const id = await author.post({ board: "brief", title: "Regretted" });
  const { board } = await admin.run('{ board(slug: "brief") { id } }');
  const reader = site.guest().at(await site.addGateway());
  const paths = ["/feed.xml", "/boards/brief/feed.xml", `/sitemap-${board.id}-0.xml`];
  const etags = {};
  const revalidate = (path) => reader.fetch(path, { headers: { "if-none-match": `"other", W/${etags[path]}` } });
  for (const path of paths) {
    const response = await reader.fetch(path);
    etags[path] = response.headers.get("etag");
    expect(await response.text()).toContain(id);
    expect((await revalidate(path)).status).toBe(304);
  }

  await admin.run(`mutation { setArticleRemoved(id: "${id}", removed: true, reason: "Spam") }`);
  for (const path of paths) {
    const response = await revalidate(path);
    expect(response.status).toBe(200);
    expect(await response.text()).not.toMatch(new RegExp(`${id}|Regretted`));
  }
});

it("takes its addresses from the setting, or else from the request, for that caller alone", async () => {
  const configured = await site.addGateway({ HOTBOARD_PUBLIC_URL: "https://board.example" });
  for (const path of ["/robots.txt", "/sitemap.xml", "/sitemap-boards.xml", "/feed.xml"]) {
    const fixed = await fetchWithHost(configured, path, "forged.example");
    expect(fixed).toEqual({
      status: 200,
      caching: "no-cache",
      body: expect.stringContaining("https://board.example/"),
    });
    expect(fixed.body).not.toContain("forged");

    expect(await fetchWithHost(site, path, "forged.example", { "x-forwarded-proto": "https" })).toEqual({
      status: 200,
      caching: "private, no-cache",
      body: expect.stringContaining("https://forged.example/"),
    });
    expect(await (await fetchAsGuest(path)).text()).not.toContain("forged");
    expect((await fetchWithHost(site, path, 'a"><b>/c')).status).toBe(400);
  }
});

it("keeps crawlers off search and the editor, and nothing that they should read", async () => {
  const robots = await (await fetchAsGuest("/robots.txt")).text();
  expect(robots).toMatch(/^User-agent: \*\n/);
  expect(robots).toContain(`\nSitemap: ${site.url}/sitemap.xml\n`);
  const rules = [...robots.matchAll(/^Disallow: (.*)$/gm)].map(
    ([, rule]) => new RegExp(`^${rule.replaceAll(/[?.]/g, "\\$&").replaceAll("*", ".*")}`),
  );
  const closed = ["/search", "/search?q=a", "/boards/a/write", "/articles/1/edit"];
  const open = ["/", "/articles/1", "/boards/write", "/boards/a/feed.xml", "/search-tips", "/images/a", "/assets/a.js"];
  expect([...closed, ...open].filter((path) => rules.some((rule) => rule.test(path)))).toEqual(closed);
});
