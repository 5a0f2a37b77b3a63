import { createMarkdown } from "@hotboard/text";
import * as fc from "fast-check";
import { afterAll, expect, it } from "vitest";
import { isPlain, literal } from "../../packages/text/src/plain.ts";
import { createRender } from "../../packages/text/src/render.ts";
import { elementsOf, textFrom } from "./reading.ts";

const options = { imageHosts: ["Pictures.example"], publicUrl: "https://board.example" };
const markdown = createMarkdown(options);
afterAll(() => markdown[Symbol.asyncDispose]());

const UPLOAD = `/images/${"0a".repeat(16)}`;
const REL = 'rel="nofollow ugc noopener"';

it.each([
  ["**강조**를", "<p><strong>강조</strong>를</p>\n"],
  ['**"인용"**은', '<p><strong>"인용"</strong>은</p>\n'],
  ["~~취소(선)~~이다~ 좋아요~", "<p><s>취소(선)</s>이다~ 좋아요~</p>\n"],
  ["한 줄\n두 줄\n\n문단", "<p>한 줄<br />\n두 줄</p>\n<p>문단</p>\n"],
  ["List<b> & <script>x</script>", "<p>List&lt;b&gt; &amp; &lt;script&gt;x&lt;/script&gt;</p>\n"],
  ["```c++\na < b\n```", '<pre><code class="language-c++">a &lt; b\n</code></pre>\n'],
  ["see https://a.example/x", `<p>see <a href="https://a.example/x" ${REL}>https://a.example/x</a></p>\n`],
  ["[글](/articles/1)", `<p><a href="/articles/1" ${REL}>글</a></p>\n`],
  ["[x](javascript:alert(1))", "<p>[x](javascript:alert(1))</p>\n"],
  ["[![a](https://b.example/i)](/x)", `<p><a href="/x" ${REL}>a</a></p>\n`],
  ["", ""],
])("renders %j", async (source, html) => {
  expect(await markdown.html(source)).toBe(html);
});

it("renders a table with its alignment", async () => {
  expect(await markdown.html("|a|b|\n|:-:|-|\n|1|2|")).toContain('<td align="center">1</td>\n<td>2</td>');
});

it.each([
  [UPLOAD, `https://board.example${UPLOAD}`],
  [`https://board.example${UPLOAD}`, `https://board.example${UPLOAD}`],
  ["https://pictures.example/a.png", "https://pictures.example/a.png"],
])("shows the image %s", async (address, src) => {
  expect(elementsOf(await markdown.html(`![a](${address})`))[1]).toMatchObject({ tag: "img", src, alt: "a" });
});

it.each([
  "https://other.example/a.png",
  "//other.example/a.png",
  "/\\other.example/a.png",
  `https://other.example${UPLOAD}`,
  `https://board.example.other.example${UPLOAD}`,
  `${UPLOAD}/../../old/path`,
  `${UPLOAD}#1x1%22onerror=x`,
  "/old/path",
  "https://pictures.example@other.example/a.png",
  "https://pictures.example.other.example/a.png",
])("turns the image %s into a link", async (address) => {
  expect(elementsOf(await markdown.html(`![a](${address})`)).map(({ tag }) => tag)).toEqual(["p", "a"]);
});

it("gives an upload the size that its address ends in", async () => {
  const [, image] = elementsOf(await markdown.html(`![](${UPLOAD}#640x480)`));
  expect(image).toMatchObject({ src: `https://board.example${UPLOAD}`, width: "640", height: "480" });
});

it("keeps an upload's address relative when the site's own is unknown", async () => {
  await using bare = createMarkdown({ imageHosts: [] });
  expect(elementsOf(await bare.html(`![](${UPLOAD})`))[1].src).toBe(UPLOAD);
});

it("gives the text that a reader sees, and an excerpt of whole characters", async () => {
  expect(await markdown.plainText("# 제목\n\n- **a** &amp; [b](/c) ![d \\* e](/f)\n\n```\nx < y\n```")).toBe(
    "제목\na & b d * e\nx < y",
  );
  expect(await markdown.excerpt(`> a\n\n${"😀".repeat(300)}`)).toBe(`a ${"😀".repeat(198)}`);
});

it("yields no script, event handler, unsafe link or foreign image for any text", async () => {
  const address = textFrom(
    `javascript: JaVa script: java&#9;script: &#106; &colon; \t \u0001 %0a data:text/html, data:image/png; vbscript:
     // \\ / " ' < > https: other.example pictures.example @ alert(1) onerror=x ${UPLOAD}`.split(/[ \n]+/),
  );
  const fragment = fc.oneof(
    textFrom([..."[]()<>!`*_\"'\n |\\", "```", "<script>", "</p>", "<svg onload=x>", "<!--", "&lt;", "가", "|-|"]),
    ...[
      (a) => `[x](${a})`,
      (a) => `[x](<${a}> "${a}")`,
      (a) => `![${a}](${a})`,
      (a) => `<${a}>`,
      (a) => ` https://a.example/${a} www.${a} ${a}@a.example`,
      (a) => `\n\n- [x] [^${a}]\n\n[^${a}]: ${a}`,
      (a) => `\n\n[r]: ${a}\n\n[r] ![r]`,
      (a) => `<a href="${a}">x</a><img src=${a} onerror=x>`,
      (a) => `\n\`\`\`${a}\nx\n\`\`\`\n`,
    ].map((wrap) => address.map(wrap)),
  );
  let links = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(fragment, { maxLength: 5 }), async (fragments) => {
      const typed = elementsOf(await markdown.html(fragments.join(""), "TEXT"));
      for (const { tag } of typed) expect(tag).toMatch(/^(p|br|a)$/);
      const marked = elementsOf(await markdown.html(fragments.join("")));
      for (const { tag, href, src, ...rest } of [...marked, ...typed]) {
        expect(tag).toMatch(
          /^(p|br|hr|h\d|blockquote|[uo]l|li|pre|code|em|strong|s|a|img|table|thead|tbody|t[rhd]|sup|label|input)$/,
        );
        for (const name of Object.keys(rest))
          expect(name).toMatch(
            /^(rel|title|alt|loading|referrerpolicy|class|align|start|value|id|role|type|checked|disabled)$/,
          );
        expect(new URL(href ?? "", "https://spa.example").protocol).toMatch(/^(https?|ftp|mailto):$/);
        expect(new URL(src ?? options.publicUrl, "https://spa.example").hostname).toMatch(
          /^(board|pictures)\.example$/,
        );
      }
      links += marked.filter(({ href }) => href).length;
    }),
    { seed: 6, numRuns: 3000 },
  );
  expect(links).toBeGreaterThan(500);
});

it("renders text without markup exactly as the parser would", () => {
  const render = createRender(options);
  const pieces = [..."가a1.)(]!?~^:;/\"'#+=- \n\n\u00A0\u3000\u2028\f😀", "www.a.com", "mailto:", "http:", "ㅋㅋ"];
  fc.assert(
    fc.property(textFrom(pieces).filter(isPlain), (source) => {
      expect([literal.html(source), literal.text(source)]).toEqual([render("html", source), render("text", source)]);
    }),
    { seed: 6, numRuns: 5000 },
  );
});

it("renders a long post in full", async () => {
  const html = await markdown.html("**굵게** 쓴 [글](/articles/1)입니다.\n\n".repeat(1000));
  expect(elementsOf(html).filter(({ tag }) => tag === "a")).toHaveLength(1000);
});

it("lets short and ordinary long text overtake text that is built to be slow", async () => {
  const slow = ["[", "![", "*a_", "[a](<", "> ", "a@b.co "].map((unit) => unit.repeat(100_000 / unit.length));
  const finished = [];
  await Promise.all(
    [...slow, "- an ordinary line\n".repeat(500), "*short*"].map(async (source, i) => {
      await markdown.html(source);
      finished.push(i);
    }),
  );
  expect(finished[0]).toBe(7);
  expect(finished.indexOf(6)).toBeLessThanOrEqual(3);
});

it("shows text as typed when its HTML would be out of all proportion", async () => {
  const source = `<b>${"|a".repeat(100)}\n-${"|-".repeat(100)}\n${"b\n".repeat(300)}`;
  const html = await markdown.html(source);
  expect(html.slice(0, 16)).toBe("<p>&lt;b&gt;|a|a");
  expect(html.length).toBeLessThan(4 * source.length);
});

it("bounds the HTML of one long address that is linked many times", async () => {
  const html = await markdown.html(`[r]: /${"a".repeat(7000)}\n\n${"[r] ".repeat(20_000)}`);
  expect(html.length).toBeLessThan(2_000_000);
});

it("shows text as typed, and escaped, when rendering it runs past the deadline", async () => {
  await using hurried = createMarkdown(options, 1);
  const line = "<b> **a** [b](/c)";
  const source = `${line}\n\n`.repeat(5000);
  expect(await hurried.html(source)).toBe("<p>&lt;b&gt; **a** [b](/c)</p>\n".repeat(5000));
  expect(await hurried.plainText(source)).toBe(Array(5000).fill(line).join("\n"));
  expect(await hurried.html("**short**")).toBe("<p><strong>short</strong></p>\n");
});
