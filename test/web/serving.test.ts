import { expect, it } from "vitest";
import { useSite } from "../support/site.ts";

const site = useSite({ env: { HOTBOARD_IMAGE_HOSTS: "images.example", HOTBOARD_PUBLIC_URL: "https://board.example" } });

it("serves an article's title and Open Graph tags, escaped, and a 404 once it is deleted", async () => {
  const author = await site.member();
  const id = await author.post({ title: '"></title><script>$&', body: "It is **hot** & new." });
  const response = await site.guest().fetch(`/articles/${id}`);
  const html = await response.text();
  expect(response.status).toBe(200);
  expect(html).toContain("<title>&quot;&gt;&lt;/title&gt;&lt;script&gt;$&amp; · Hotboard</title>");
  expect(html).toContain('<meta property="og:title" content="&quot;&gt;&lt;/title&gt;&lt;script&gt;$&amp;" />');
  expect(html).toContain('<meta property="og:description" content="It is hot &amp; new." />');
  expect(html).toContain(`<meta property="og:url" content="https://board.example/articles/${id}" />`);

  await author.run(`mutation { deleteArticle(id: "${id}") }`);
  const gone = await site.guest().fetch(`/articles/${id}`);
  expect(gone.status).toBe(404);
  expect(await gone.text()).toContain("<title>Hotboard</title>");
});

it("answers 404 for whatever does not exist, and 200 for what does", async () => {
  await site.member({ name: "새벽 감자" });
  await site.member({ name: "50%25" });
  const statuses = {
    "/": 200,
    "/sign-in": 200,
    "/claim": 200,
    "/moderation/resolved": 200,
    "/boards/general": 200,
    "/users/새벽 감자": 200,
    "/users/50%2525": 200,
    "/users/50%25": 404,
    "/nowhere": 404,
    "/articles/1": 404,
    "/articles/one": 404,
    "/boards/nowhere": 404,
    "/boards/%00": 404,
    "/users/nobody": 404,
    "/users/%E0%A4": 404,
    "/assets/gone.js": 404,
    "/assets/..%2Findex.html": 404,
  };
  const answers = Object.keys(statuses).map(async (path) => [path, (await site.guest().fetch(path)).status]);
  expect(Object.fromEntries(await Promise.all(answers))).toEqual(statuses);
});

it("serves the page under a strict policy, and its files compressed and cached for good", async () => {
  const page = await site.guest().fetch("/");
  const policy = page.headers.get("content-security-policy");
  expect(policy).toContain("default-src 'none'; script-src 'self'; style-src 'self';");
  expect(policy).toContain("img-src 'self' https://board.example https://images.example;");

  const [script] = /\/assets\/\S+\.js/.exec(await page.text());
  const asset = await site.guest().fetch(script, { headers: { range: "bytes=9-1", "accept-encoding": "gzip" } });
  expect(Object.fromEntries(asset.headers)).toMatchObject({
    "cache-control": "public,max-age=31536000,immutable",
    "content-encoding": "gzip",
    "content-type": "text/javascript",
    "x-content-type-options": "nosniff",
  });
  expect(await asset.text()).toContain("/graphql");
});

it("points feed readers to the site's feed, and on a board first to its own", async () => {
  const feedsOn = async (path) => {
    const html = await (await site.guest().fetch(path)).text();
    return [...html.matchAll(/<link rel="alternate" type="application\/atom\+xml" href="(.*?)"/g)].map(
      ([, href]) => href,
    );
  };
  expect(await feedsOn("/")).toEqual(["/feed.xml"]);
  expect(await feedsOn("/boards/general/")).toEqual(["/boards/general/feed.xml", "/feed.xml"]);
  expect(await feedsOn("/boards/nowhere")).toEqual(["/feed.xml"]);
});
