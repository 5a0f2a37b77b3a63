import { expect, it } from "vitest";
import { useSite } from "../support/site.ts";
import { findImported, importContent, jsonLines } from "./importing.ts";

const site = useSite();

it.each([
  [
    "code without a code tag",
    "<pre>a *b*\n\n\n  ``` &lt;c&gt;<br>d</pre>",
    "<pre><code>a *b*\n\n\n  ``` &lt;c&gt;\nd\n</code></pre>",
  ],
  [
    "code in a list",
    "<ul><li><pre><code>x\n  y</code></pre></li></ul>",
    "<ul><li><pre><code>x\n  y\n</code></pre></li></ul>",
  ],
  [
    "text that looks like markup",
    "<p>*a* &amp;lt; &lt;b&gt; ~~c~~ [d](e)</p>",
    "<p>*a* &amp;lt; &lt;b&gt; ~~c~~ [d](e)</p>",
  ],
  [
    "a table without a header",
    "<table><tr><td>a|b</td></tr><tr><td></td><td><p>c</p><p><code>d|e</code></p></td></tr></table>",
    "<table><thead><tr><th>a|b</th><th></th></tr></thead><tbody><tr><td></td><td>c <code>d|e</code></td></tr></tbody></table>",
  ],
  ["code in a table", "<table><tr><td><pre>a\nb</pre></td></tr></table>", "<pre><code>a\nb\n</code></pre>"],
  [
    "an awkward link",
    '<a href="https://a.example/b (c)"><div>d</div><div>e</div></a>',
    '<p><a href="https://a.example/b%20%28c%29">d e</a></p>',
  ],
  [
    "an address in text",
    "<p>https://a.example/b_c_</p>",
    '<p><a href="https://a.example/b_c_">https://a.example/b_c_</a></p>',
  ],
  [
    "a player",
    '<iframe src="//a.example/v"></iframe><script>x</script>',
    '<p><a href="https://a.example/v">https://a.example/v</a></p>',
  ],
  [
    "a link after a !",
    '<p>Wow!<a href="https://a.example/">b</a></p>',
    '<p>Wow!<a href="https://a.example/">b</a></p>',
  ],
  [
    "an emphasis that an editor cut up",
    '<p><span style="color:red"><b><i>a</i></b></span><b><i>b</i></b></p>',
    "<p><em><strong>ab</strong></em></p>",
  ],
  [
    "powers and indices",
    "<p>10<sup>-6</sup> 2<sup>n</sup> 4<sup>th</sup> H<sub>2</sub>O</p>",
    "<p>10⁻⁶ 2^n 4th H₂O</p>",
  ],
  [
    "code with markup in it",
    '<p><code>`a <b>b</b></code> <code><a href="https://a.example/">c</a></code> <kbd>Esc</kbd></p>',
    '<p><code>`a b</code> <a href="https://a.example/"><code>c</code></a> <code>Esc</code></p>',
  ],
  [
    "a link in a block of code",
    '<pre><a href="https://a.example/">f</a>()</pre>',
    '<pre><code>f()\n</code></pre><p><a href="https://a.example/">f</a></p>',
  ],
  [
    "lines of code without a pre tag",
    "<code>\nif a:\n  [video]\n</code>",
    "<pre><code>if a:\n  [video]\n</code></pre>",
  ],
  ["lines of code that tags break", "<p><code>a<br>b</code></p>", "<pre><code>a\nb\n</code></pre>"],
  [
    "a shortcode named for a language",
    "[php]<?php echo 1; ?>[/php]",
    '<pre><code class="language-php">&lt;?php echo 1; ?&gt;\n</code></pre>',
  ],
  [
    "cells beside one that spans rows",
    '<table><tr><td rowspan="2">a</td><td>b</td></tr><tr><td>c</td></tr></table>',
    "<table><thead><tr><th>a</th><th>b</th></tr></thead><tbody><tr><td></td><td>c</td></tr></tbody></table>",
  ],
  ["text after a frameset", "<frameset></frameset><p>a</p>", "<p>a</p>"],
  ["a cell without a table", "<svg><td>a</td></svg>", "<p>a</p>"],
  [
    "emphasis before a particle",
    '<p><b>말</b>은 <b>"말"</b>은</p>',
    '<p><strong>말</strong>은 <strong>"말"</strong>은</p>',
  ],
  ["a raised number after a space", "<p>a<sup> 2</sup></p>", "<p>a ²</p>"],
  ["lines that are only a mark", "<p>a<br>#<br>b</p><p>+</p><p>1.</p>", "<p>a<br />#<br />b</p><p>+</p><p>1.</p>"],
  [
    "an address before a star",
    "<p>http://example.com/a/* x</p>",
    '<p><a href="http://example.com/a/">http://example.com/a/</a>* x</p>',
  ],
  [
    "a bold address before a particle",
    "<b>https://example.com/a</b>에서",
    '<p><strong><a href="https://example.com/a">https://example.com/a</a></strong>에서</p>',
  ],
  [
    "a word with crossed emphases",
    "<strong><em>ir</strong>rational</em>",
    "<p><em><strong>ir</strong>rational</em></p>",
  ],
  [
    "the text of links that no post may have",
    '<a href="javascript:go()">a</a> <a href="tel:123">b</a> <a href="news:c.d">c</a> <img src="data:image/gif;base64,R0lG" alt="d">',
    "<p>a b c d</p>",
  ],
  [
    "the language of a pre tag",
    '<pre lang="python">if a <b: pass</pre>',
    '<pre><code class="language-python">if a &lt;b: pass\n</code></pre>',
  ],
  [
    "lines that an editor broke in a shortcode",
    "<p>[code]<br>a = 1<br />\n  b &lt;br&gt;<br>[/code]</p>",
    "<pre><code>a = 1\n  b &lt;br&gt;\n</code></pre>",
  ],
  [
    "tags that are a shortcode's code",
    "[html]\n<p>a<br>b</p>\n[/html]",
    '<pre><code class="language-html">&lt;p&gt;a&lt;br&gt;b&lt;/p&gt;\n</code></pre>',
  ],
  ["hidden text hidden", '<p>a<span style="display: none">b</span></p><div hidden>c</div><!-- d -->', "<p>a</p>"],
  [
    "the numbers of a list",
    '<ol start="3"><li>a</li><li></li><li>b - </li><ul><li>c</li></ul></ol>',
    '<ol start="3"><li>a</li><li value="5">b -\n<ul><li>c</li></ul></li></ol>',
  ],
])("keeps %s", async (_, body, expected) => {
  const { board } = await importContent(site, "jsonl", jsonLines([{ id: 1, title: "t", body }]), {
    bodyFormat: "html",
  });
  const { bodyHtml } = await findImported(site, { board, sourceId: "1" });
  expect(bodyHtml.replaceAll(/(?<=>)\n| (rel|target)="[^"]*"/g, "").replaceAll("&quot;", '"')).toBe(expected);
});

it("reports an image that it cannot keep", async () => {
  const { text } = await importContent(site, "csv", "title,body\nt,<img src=data:image/gif;R0lG>\n");
  expect(text).toContain("An image without a web address, such as a data: one, was left out (row 2)");
});
