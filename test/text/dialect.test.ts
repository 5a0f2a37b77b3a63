import { createMarkdown, escapeMarkdown } from "@hotboard/text";
import * as fc from "fast-check";
import { afterAll, describe, expect, it } from "vitest";
import { elementsOf, shownText, textFrom } from "./reading.ts";

const markdown = createMarkdown({ imageHosts: [] });
afterAll(() => markdown[Symbol.asyncDispose]());

const brief = async (source, ...rest) =>
  (await markdown.html(source, ...rest)).replaceAll(' rel="nofollow ugc noopener"', "").replaceAll("\n", "");

it.each([
  "2024. 1. 5. 입금\n2024. 2. 7. 배송",
  "24. 1. 5. 입금",
  "01. 서론\n02. 본론",
  "안녕하세요~~^^ 반가워요~~^^",
  "좋아요~~최고~~",
  "다시 봐도 ~~좋네요~~^^",
  "~~~ 공지 ~~~\n내일",
  "~~~~~~~~\n공지\n~~~~~~~~",
  "~~~\n안녕",
  "김*수, 이*희",
  "3*4*5",
  "width*height*depth",
  "(1+2)*3*(4+5)",
  "010-****-1234 또는 010-****-5678",
  "90-**-12 또는 91-**-34",
  "서구 ***로 ***호",
  "**시**구에 삽니다",
  "**동에 사는 김**은",
  "김**와 박**는",
  "**건설이 세운 (주)**에",
  "*층*호",
  "*.txt 와 a.*",
  "-_- 뭐야 -_-",
  "(^_^) 안녕 (^_^)",
  "*^^*",
  "*^^* 안녕 *^^*",
  "^^*안녕^^*",
  "*0* *ㅂ* *-_-* *_*",
  ">_< 귀여워",
  "> _ <",
  ">ㅁ<",
  ">>여기<<",
  ">10",
  "> 공지 <",
  "_(:3」∠)_",
  "¯\\_(ツ)_/¯",
  "\\(^o^)/",
  "\\\\server\\share",
  "5000\\\n입니다",
  "`19년과 `20년",
  "it`s fine, don`t",
  "(´・ω・`) 안녕 (´・ω・`)",
  "좋아요\n-",
  "좋아요\n=",
  "+",
  "#",
  ">",
  "1.",
  "```",
  "*****",
  "---",
  "* 공지 *",
  "- 끝 -",
  "[단독](속보)",
  "[공지](1/5)",
  "[a]()",
  "![]()",
  "**아파트,**빌라",
  "**경찰서/**지검",
  "'**마트'와 '**약국'",
  "(`・ω・´) 흠 (´・ω・`)",
  "[천재](?)라고",
  "[후기](feat.IU)",
  "[정보](iOS/Android)",
  "f**k this s**t",
  "__init__.py 의 __str__()",
  "(*´∀`*) (*ﾟДﾟ*)",
  "- -;; 뭐야",
  "- _- 뭐야",
  "\\\\서버\\공유",
  "C:\\Users\\me\\_old D:\\사진\\*.jpg",
  "[출처]: https://example.com/a",
  "[출처]: https://example.com/a\n[출처]: https://example.com/b\n끝",
  "[공지]: 내일휴무",
  "[공지]: 내일휴무\n[공지] 필독",
  "[^1]: 아무도 찾지 않는 주석",
  "[^^] 안녕[^1]",
])("shows %j as typed", async (source) => {
  const html = await markdown.html(source);
  expect(shownText(html)).toBe(source);
  expect(elementsOf(html).filter(({ tag }) => !["p", "br", "a"].includes(tag))).toEqual([]);
  expect(await markdown.plainText(source)).toBe(source);
});

it.each([
  ["**굵게**는 *기울임*을 ~~취소~~", "<p><strong>굵게</strong>는 <em>기울임</em>을 <s>취소</s></p>"],
  ["이것은**중요**합니다", "<p>이것은<strong>중요</strong>합니다</p>"],
  ["**무료**배송, **아주 중요한 것**은", "<p><strong>무료</strong>배송, <strong>아주 중요한 것</strong>은</p>"],
  ["**문의**는 김** 010-****-1234", "<p><strong>문의</strong>는 김** 010-****-1234</p>"],
  ["**1) 항목**: 설명", "<p><strong>1) 항목</strong>: 설명</p>"],
  ["[a](?page=2) [b](docs/setup)", '<p><a href="?page=2">a</a> <a href="docs/setup">b</a></p>'],
  ["~~취소~~ 안녕~~", "<p><s>취소</s> 안녕~~</p>"],
  ["**3만 원**에 ~~50~~30 *별도", "<p><strong>3만 원</strong>에 <s>50</s>30 *별도</p>"],
  ["> ```\n> >_<\n> ```", "<blockquote><pre><code>&gt;_&lt;</code></pre></blockquote>"],
  ["これは**重要**です", "<p>これは<strong>重要</strong>です</p>"],
  ["***a** b* __c__ _e.g._ *x*", "<p><em><strong>a</strong> b</em> <strong>c</strong> <em>e.g.</em> <em>x</em></p>"],
  ["***둘 다*** Whisk**e**y", "<p><em><strong>둘 다</strong></em> Whisk<strong>e</strong>y</p>"],
  ["`코드`는 \\*별\\*", "<p><code>코드</code>는 *별*</p>"],
  ["# 제목\n제목\n---\n\n***\n끝", "<h1>제목</h1><h2>제목</h2><hr /><p>끝</p>"],
  ["한 줄\n두 줄\n-----\n끝", "<p>한 줄<br />두 줄</p><hr /><p>끝</p>"],
  ["> 인용\n>\n>둘째\n답", "<blockquote><p>인용</p><p>둘째</p></blockquote><p>답</p>"],
  ["> 인용\n>_< 답", "<blockquote><p>인용</p></blockquote><p>&gt;_&lt; 답</p>"],
  ["- a\n  - b\n- ***", "<ul><li>a<ul><li>b</li></ul></li><li>***</li></ul>"],
  ["3. a\n4. b\n9. c\n9. d", '<ol start="3"><li>a</li><li>b</li><li value="9">c</li><li value="9">d</li></ol>'],
  ["1. 2024. 1. 5. 입금\n\n2024. 2. 7. 끝", "<ol><li>2024. 1. 5. 입금</li></ol><p>2024. 2. 7. 끝</p>"],
  ["1. - 없음", "<ol><li>- 없음</li></ol>"],
  ["    들여 쓴 글\n\n    Second", "<p>들여 쓴 글</p><p>Second</p>"],
  ["처음\n\n    들여 쓴 글", "<p>처음</p><p>들여 쓴 글</p>"],
  ["예:\n\n    run() // 실행", "<p>예:</p><pre><code>run() // 실행</code></pre>"],
  ["~~~js\n*a*\n~~~", '<pre><code class="language-js">*a*</code></pre>'],
  ["```안내\n내일\n```", "<pre><code>안내내일</code></pre>"],
  ["a|b\n-|-\n1|2|3", "<table><thead><tr><th>a</th><th>b</th></tr></thead></table><p>1|2|3</p>"],
  ["[글][1]\n[1]: /a\n[2]: /b", '<p><a href="/a">글</a></p><p>[2]: /b</p>'],
  ["[글](www.a.com) [b](b.html)", '<p><a href="http://www.a.com">글</a> <a href="b.html">b</a></p>'],
  ["**https://a.com/x**에서", '<p><strong><a href="https://a.com/x">https://a.com/x</a></strong>에서</p>'],
  [
    "- [x] 끝\n- [ ] 남음",
    '<ul><li class="task"><label><input type="checkbox" disabled checked /> 끝</label></li>' +
      '<li class="task"><label><input type="checkbox" disabled /> 남음</label></li></ul>',
  ],
])("renders the markup of %j", async (source, html) => {
  expect(await brief(source)).toBe(html);
});

it("keeps a list's numbers in the plain text", async () => {
  expect(await markdown.excerpt("3. 셋\n5) 다섯\n\n- [x] 끝")).toBe("3. 셋 5) 다섯 끝");
});

it("loses nothing that is nested past the limit", async () => {
  expect(await markdown.plainText(`${"> ".repeat(200)}끝`)).toMatch(/> 끝$/);
});

describe.each(["MARKDOWN", "TEXT"])("an address in %s", (format) => {
  it.each([
    ["https://example.com에서", "https://example.com"],
    ["https://example.com/에서", "https://example.com/"],
    ["https://example.com/a?id=12를 보세요", "https://example.com/a?id=12"],
    ["주소는https://example.com/1입니다.", "https://example.com/1"],
    ["https://example.com/1,그리고", "https://example.com/1"],
    ["https://example.com/1ㅋㅋ", "https://example.com/1"],
    ["hong@example.com으로", "mailto:hong@example.com"],
    ["https://example.com/w/대한민국", "https://example.com/w/대한민국"],
    ["https://example.com/w/K리그 참고", "https://example.com/w/K리그"],
    ["https://example.com/w/배(과일)은", "https://example.com/w/배(과일)"],
    ...["해리포터", "이라크", "도로", "SK하이닉스"].map((name) => Array(2).fill(`https://example.com/w/${name}`)),
    ["https://example.com/하늘", "https://example.com/하늘"],
    ["https://example.com/로 오세요", "https://example.com/"],
    ["https://example.com/a/입니다", "https://example.com/a/"],
    ["https://example.com/1여기로", "https://example.com/1"],
    ["https://example.com/?q=사과", "https://example.com/?q=사과"],
    ["https://한글.kr에서", "https://한글.kr"],
    ["(www.example.com)", "http://www.example.com"],
    ["http://my_blog.example.com/1", "http://my_blog.example.com/1"],
    ["https://example.com/_a_/b_.", "https://example.com/_a_/b_"],
    ["http://localhost:4000/a?b=%20", "http://localhost:4000/a?b=%20"],
    ["ab**cd@example.com, pkg@1.2.3, www.가, http://", undefined],
  ])("%s links to %s", async (source, href) => {
    const html = await markdown.html(source, format);
    const links = elementsOf(html).filter(({ tag }) => tag === "a");
    expect(links.map((link) => new URL(link.href).href)).toEqual(href ? [new URL(href).href] : []);
    expect(shownText(html)).toBe(source);
  });
});

it("links each of the addresses that only a comma parts", async () => {
  const links = elementsOf(await markdown.html("https://a.com/1,2,https://b.com/3")).flatMap(({ href }) => href ?? []);
  expect(links).toEqual(["https://a.com/1,2", "https://b.com/3"]);
});

describe("footnotes", () => {
  const source = "- 둘[^b] 하나[^a] 둘[^b]\n[^a]: 첫 *주석*\n\n[^b]: 둘째\n\n    이어서\n\n끝";

  it("are numbered as they are mentioned, and listed at the end", async () => {
    expect(shownText(await markdown.html(source))).toMatch(/^둘1 하나2 둘1\s+끝\s+둘째\s+이어서\s+↩︎\s+첫 주석\s+↩︎$/);
    expect(await markdown.excerpt(source)).toBe("둘 하나 둘 끝 둘째 이어서 첫 주석");
  });

  it("lead to ids of their own post, which its writer does not choose", async () => {
    const posts = await Promise.all(["a1", "c1"].map((key) => markdown.html(source, "MARKDOWN", key)));
    const ids = posts.map((html) => elementsOf(html).flatMap(({ id }) => id ?? []));
    expect(new Set(ids.flat()).size).toBe(8);
    for (const id of ids.flat()) expect(id).toMatch(/^hotboard-[ac]1-note-\d(-mark)?$/);
    expect(new Set(elementsOf(posts[0]).flatMap(({ href }) => href?.slice(1) ?? []))).toEqual(new Set(ids[0]));
  });
});

const anyText = textFrom(
  [
    ...'가a1.)(][!~^:/"#+=-*_`\\<>|& \n',
    ..."** ~~ ``` --- 1. &amp; [^1] ]: https://a.com/ www.a.com a@b.co 를".split(" "),
    "\n\n",
    "    ",
  ],
  20,
);
const words = (text) => text.replaceAll(/\s+/g, " ").trim();

it("shows TEXT as typed, spaces and empty lines too", async () => {
  expect(await brief("  # **a**  <b>\n\n\n- c", "TEXT")).toBe("<p>\u00A0 # **a**\u00A0 &lt;b&gt;</p><p><br />- c</p>");
  await fc.assert(
    fc.asyncProperty(anyText, async (source) => {
      expect(words(shownText(await markdown.html(source, "TEXT")))).toBe(words(source));
      expect(await markdown.excerpt(source, "TEXT")).toBe(words(source).slice(0, 200).trimEnd());
    }),
    { seed: 6, numRuns: 2000 },
  );
});

it("shows any text as typed once it is escaped", async () => {
  await fc.assert(
    fc.asyncProperty(anyText, async (source) => {
      expect(words(shownText(await markdown.html(escapeMarkdown(source))))).toBe(words(source));
    }),
    { seed: 6, numRuns: 5000 },
  );
  expect(await brief(escapeMarkdown("http://a.com/_b/* c"))).toBe(
    '<p><a href="http://a.com/_b/">http://a.com/_b/</a>* c</p>',
  );
});
