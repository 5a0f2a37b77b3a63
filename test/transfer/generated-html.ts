import * as fc from "fast-check";

/** Words, and all that Markdown or its neighbours could take for markup. */
const WORDS =
  String.raw`a word Two 1 2024 10 한 한글 에서 는 김 é 😀 ㅁ * ** *** _ __ ~ ~~ ~~~ # ## + - -- --- = === > >_< < <b> | \ \\ \_ ! [ ] ( )
  [x] [a](b) [^1] ![ : 1. 2) 24. . , ' " ^ ^^ -_- & &amp; &#42; a_b_c 3*4*5 it${"`"}s ${"` `` ```"} ¯\_(ツ)_/¯ \\host\share
  http://a.example/b https://a.example/b_c_ https://a.example/w/한글 http://a.example/* www.a.example me@a.example <http://a.example>`.split(
    /\s+/,
  );
const GAPS = ["", "", "", " ", " ", "  ", "\n", "\n\n    ", "\t", "&nbsp;"];
const ADDRESSES = [
  "https://a.example/",
  "https://a.example/a b(c)|d",
  "/e",
  "f",
  "#g",
  "tel:1",
  "javascript:h()",
  "news:i.j",
  "mailto:k@a.example",
  "",
];
const PIXEL = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==";

const escape = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const some = (part, maxLength = 4) => fc.array(part, { minLength: 1, maxLength }).map((parts) => parts.join(""));
const inside = (tags, content) =>
  fc.tuple(fc.constantFrom(...tags), content).map(([tag, html]) => `<${tag}>${html}</${tag.split(" ")[0]}>`);

const text = some(
  fc.tuple(fc.constantFrom(...WORDS).map(escape), fc.constantFrom(...GAPS)).map((pair) => pair.join("")),
  3,
);
const LINKS = ADDRESSES.map((address) => `a href="${address}" title='"t" \\'`);
const STRAYS = ["<br>", "<br>", "<br><br>", "<b>", "</b>", "<i>", "</i>", "</p>", "<!-- c -->", `<img src="${PIXEL}">`];

export const { body: generatedHtml } = fc.letrec((tie) => {
  const either = (...kinds) => fc.oneof({ maxDepth: 4, depthIdentifier: "html" }, ...kinds);
  const inlines = some(tie("inline"));
  const body = some(either(inlines, tie("block"), tie("block")), 3);
  return {
    body,
    inline: either(
      text,
      text,
      fc.constantFrom(...STRAYS),
      inside(["b", "strong", "i", "em", "s", "code", "span", "u", "span hidden", 'span style="display:none"'], inlines),
      inside(["b", "i", "code", ...LINKS], inlines),
    ),
    block: either(
      inside(["p"], inlines),
      inside(["p", "h1", "h3", "pre"], inlines),
      inside(["div", "blockquote", "blockquote", "b", LINKS[0]], body),
      inside(["ul", "ol", 'ol start="7"'], some(inside(["li"], body), 3)),
      inside(
        ["table"],
        some(inside(["tr"], some(inside(["td", "th", 'td colspan="2"'], fc.oneof(inlines, body)), 3)), 2),
      ),
      fc.constant("<hr>"),
    ),
  };
});
