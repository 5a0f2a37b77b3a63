import * as fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { idsOf, SEARCH, searchTools, shown } from "./searching.ts";

/** A query, the texts that hold it, and texts that do not. */
const CASES = [
  ["검색", ["검색을 했다", "통합검색"], ["검은 색", "색검"]],
  ["삼성 냉장고", ["냉장고 삼성전자"], ["삼성 세탁기", "냉장 삼성 장고"]],
  ["냉장고를", ["냉장고가 고장", "김치냉장고"], ["냉장실"]],
  ["학교에서는", ["학교로 간다"], ["학원에서는"]],
  ["책", ["책 한 권", "책을 샀다", "공책"], ["채소"]],
  ["책을", ["책이 좋다", "이 책"], ["정책 토론"]],
  ["고양이", ["고양이가 잔다", "고양이"], ["고양시 소식"]],
  ["사과", ["사과를 먹다"], ["사 먹다", "사람"]],
  ["전자", ["삼성전자"], ["이전 자료"]],
  ["API를", ["the API", "api가"], ["rapid"]],
  ["ㅋㅋ", ["웃겨ㅋㅋㅋ"], ["ㅋ ㅋ"]],
  ["맛집".normalize("NFD"), ["맛집 추천", "숨은 맛집".normalize("NFD")], ["맛있는 집"]],
  ["1,000원", ["단돈 1,000원에"], ["11,000원", "1,000명", "2,000원"]],
  ["C++", ["c++ 입문", "C++17"], ["C 언어", "C# and C+"]],
  ["100%", ["100% 확실"], ["100명", "1100%"]],
  ["cat", ["Cats sleep", "the cat's toy"], ["category", "concatenate"]],
  ["running", ["she runs"], ["runway"]],
  ["cafe", ["Café", "ＣＡＦＥ"], ["cafeteria"]],
  ["ПРИВЕТ", ["привет, мир"], ["приветствие"]],
  ["冷蔵庫を", ["新しい冷蔵庫が届いた"], ["冷凍庫を"]],
  ["東京の天気", ["天気は東京で晴れ"], ["京都の天気"]],
  ["ｶﾞｲﾄﾞ", ["旅行ガイドブック"], ["カイト"]],
  ["北京天气", ["今天北京的天气很好"], ["南京天气"]],
  ["猫", ["我的猫很可爱"], ["我的狗"]],
  ["서울 ramen 東京", ["東京에서 먹은 Ramen, 서울보다 낫다"], ["서울 ramen"]],
  ["👍", ["좋아요👍"], ["좋아요"]],
  ["어디인가요?", ["어디 있나"], ["누구인가요?"]],
  ['"red apples"', ["two Red apples", "red, apples"], ["apples red", "red green apples", "red apple"]],
  ['"삼성 냉장고"', ["새 삼성 냉장고를"], ["냉장고 삼성", "삼성 김치 냉장고"]],
  ["사과 -바나나", ["사과", "사과 바나 나나"], ["사과와 바나나를"]],
  ["apple -pies", ["apple piece"], ["apple pie"]],
  ['apple -"apple pie"', ["pie, then apple"], ["an apple pie"]],
  ["-spam", ["ham"], ["spam"]],
  ["e-mail", ["my e-mail"], ["mail e"]],
  [
    "여행가방",
    ["여행 가방을", "해외여행\n가방", "여행-가방", "여행가방"],
    ["여행, 가방", "가방 여행", "여행 가 봤다 가방"],
  ],
  ["여행 가방", ["여행가방이 크다"], ["여행"]],
  ["할수있다", ["할 수 있다", "할수 있다"], ["일할 수 있다"]],
  ["집값", ["집 값이 올랐다"], ["우리집 값", "집 값어치"]],
  ["대학생", ["대 학생", "대학생"], ["대학 생활", "확대 학생"]],
  ['"여행가방"', ["새 여행가방"], ["여행 가방"]],
  ['"여행 가방"', ["새 여행 가방"], ["여행가방"]],
  ['"집값"', ["집값"], ["집 값"]],
  ["추천 -여행가방 -집값", ["추천 여행, 가방", "추천 우리집 값"], ["추천 여행 가방", "추천 여행가방", "추천 집 값"]],
  ["4090", ["RTX4090", "4090ti"], ["RTX40900"]],
  ["RTX", ["RTX4090을"], ["RTXA"]],
  ["rtx 4090", ["RTX4090"], ["RTX4080"]],
  ["RTX4090을", ["rtx 4090", "RTX-4090", "RTX4090"], ["4090 RTX", "RTX, 4090"]],
  ["RTX-4090", ["rtx 4090", "RTX-4090", "RTX4090"], ["RTX4080"]],
  ['"rtx 4090"', ["RTX 4090"], ["RTX4090"]],
  ["S24", ["갤럭시S24", "S 24"], ["it's 24"]],
  ["아이폰15", ["아이폰 15 프로"], ["아이폰 150"]],
  ["3월", ["3월에", "3 월"], ["3 월요일"]],
  ["wifi", ["Wi-Fi가", "wi‑fi", "wi-fi-enabled", "WiFi6"], ["wi, fi", "kiwi-fi"]],
  ["wi-fi", ["wifi", "wi fi", "Wi-Fi"], ["wi, fi", "fi-wi"]],
  ["wifi6", ["Wi-Fi 6", "wi-fi6"], ["Wi-Fi 5 6"]],
  ["무선wifi공유기", ["무선 Wi-Fi 공유기", "무선wi-fi공유기"], ["무선 공유기 wi-fi"]],
  ["emails", ["an e-mail"], ["mail"]],
  ['"wifi"', ["wifi"], ["wi-fi"]],
  ["router -wifi", ["router wi, fi"], ["router wi-fi", "router wifi"]],
  ["router -wi-fi", ["router wi, fi"], ["router wi-fi", "router wifi"]],
  ["01012345678", ["010-1234-5678로", "010 1234 5678", "010.1234.5678"], ["010-1234-5679", "010, 1234, 5678"]],
  ["010-1234-5678", ["01012345678", "010 1234 5678", "010-1234-5678"], ["010-5678-1234"]],
  ["010 1234 5678", ["01012345678", "010-1234-5678"], ["010-5678-1234"]],
  ["021234567", ["(02) 123-4567"], ["02-123-45678"]],
  ["15881234", ["1588-1234"], ["1588 1234"]],
  ["34", ["34명"], ["3-4명"]],
  ["3-4", ["3-4명"], ["34명", "3 4"]],
  ["title:a* OR b", ["title:a* or b"], ["title a", "b"]],
  ["strong", ["**strong** words"], ["[a link](https://strong.example)"]],
];

export function describeMatching(site) {
  const { index, newBoard } = searchTools(site);

  describe("what a query finds", () => {
    it.each(CASES)("%s", async (query, holding, others) => {
      const board = await newBoard();
      const ids = await board.load([...holding, ...others]);
      await index();
      const expected = ids.slice(0, holding.length);
      expect(await board.exact(query, { order: "NEWEST" })).toEqual(expected.toReversed());
      expect((await board.exact(query)).toSorted()).toEqual(expected);
    });
  });

  describe("the closest posts", () => {
    let board, ids;
    beforeAll(async () => {
      board = await newBoard();
      ids = await board.load([
        "전세 보증금을 돌려받지 못하면 임차권 등기를 신청합니다",
        "월세 계약과 보증금",
        "세탁기 소음",
        "mechanical keyboard switches",
        "a category of things",
      ]);
      await index();
    });

    it("answer a question that no post holds in full", async () => {
      const page = await board.search("집주인이 전세 보증금을 안 주면 어떻게 하나요?");
      expect([page.approximate, idsOf(page)]).toEqual([true, [ids[0], ids[1]]]);
      expect(shown(page.nodes[0].snippet)).toContain("[전세] [보증금]을");
    });

    it("come newest first when that is asked for, page by page", async () => {
      const args = { order: "NEWEST", first: 1 };
      const first = await board.search("전세 보증금 분쟁", args);
      const second = await board.search("전세 보증금 분쟁", { ...args, after: first.pageInfo.endCursor });
      expect([...idsOf(first), ...idsOf(second)]).toEqual([ids[1], ids[0]]);
      expect([second.approximate, second.pageInfo.hasNextPage]).toEqual([true, false]);
    });

    it.each([
      ["세탁끼", 2],
      ["세턱기", 2],
      ["새탁기를", 2],
      ["keybord", 3],
      ["kyeboard", 3],
      ["meckanical", 3],
    ])("forgive the typo in %s", async (query, meant) => {
      const page = await board.search(query);
      expect([page.approximate, idsOf(page)]).toEqual([true, [ids[meant]]]);
    });

    it("still honour an exclusion", async () => {
      expect(idsOf(await board.search("보증금 분쟁 -월세"))).toEqual([ids[0]]);
    });

    it.each(["cat", "zzzzqqqq", "뷁쉛"])("are none for %s", async (query) => {
      expect(await board.search(query)).toMatchObject({ nodes: [], approximate: false });
    });
  });

  describe("a hit", () => {
    it("ranks a title over a body, a word over part of one, and a short post over a long one", async () => {
      const board = await newBoard();
      const ids = [
        await board.post("어제 읽은 것", "책 이야기"),
        await board.post("어제 읽은 책", "옛 이야기"),
        await board.post(`어제 읽은 책 ${"그리고 다른 말 ".repeat(30)}`, "옛 이야기"),
        await board.post(`어제 읽은 정책 ${"그리고 다른 말 ".repeat(30)}`, "옛 이야기"),
      ];
      await index();
      expect(await board.exact("책")).toEqual(ids);
      expect(await board.exact("책", { scope: "TITLE" })).toEqual([ids[0]]);
    });

    it("highlights the text as it was written", async () => {
      const board = await newBoard();
      await board.post("㈜삼성 ﬁne **Ｃａｔｓ** 😀 `<b>`냉장고가", "<i>Cats</i> & 냉장고");
      await index();
      const [hit] = (await board.search("cat 냉장고를")).nodes;
      expect(shown(hit.title)).toBe("<i>[Cats]</i> & [냉장고]");
      expect(shown(hit.snippet)).toBe("㈜삼성 ﬁne [Ｃａｔｓ] 😀 <b>[냉장고]가");
    });

    it.each([
      ["여행가방", "새 여행 가방을", "새 [여행 가방]을"],
      ["4090", "RTX4090을", "RTX[4090]을"],
      ["wifi", "a Ｗｉ-Ｆｉ router", "a [Ｗｉ-Ｆｉ] router"],
      ["01012345678", "전화 010-1234-5678로", "전화 [010-1234-5678]로"],
      ["먹다 예쁘다", "잘먹었다, 먹물도 너무예뻐요", "잘[먹었다], 먹물도 너무[예뻐요]"],
    ])("highlights %s in the form that the post has it in", async (query, body, expected) => {
      const board = await newBoard();
      await board.load([body]);
      await index();
      const { approximate, nodes } = await board.search(query);
      expect([approximate, shown(nodes[0].snippet)]).toEqual([false, expected]);
    });

    it("takes its snippet from where the most words are, even at the end of the longest post", async () => {
      const board = await newBoard();
      await board.post(`alpha ${"😀😀 filler ".repeat(9990)} alpha beta ${"😀".repeat(20)}`);
      await index();
      const snippet = shown((await board.search("alpha beta")).nodes[0].snippet);
      expect(snippet).toMatch(/^….*\[alpha\] \[beta\] 😀+$/u);
      expect([snippet.isWellFormed(), snippet.length < 200]).toEqual([true, true]);
    });

    it("can be a comment, and can be filtered by board and author", async () => {
      const [board, other] = [await newBoard(), await newBoard()];
      const writer = await site.member({ name: "Writer Kim" });
      const theirs = await board.post("망고", "망고 이야기", writer);
      await board.post("망고");
      await other.post("망고");
      const comment = await writer.comment(theirs, { body: "망고가 최고" });
      await board.admin.comment(theirs, { body: "수박" });
      await index();
      expect(await board.exact("망고", { author: "writer kim" })).toEqual([theirs]);
      expect(await board.exact("망고", { author: "nobody at all" })).toEqual([]);
      expect(await board.search("망고", { board: "no-such-board" })).toBeNull();
      expect(await other.exact("망고", { scope: "COMMENTS" })).toEqual([]);
      const { nodes } = await board.search("망고", { scope: "COMMENTS" });
      expect(nodes.map((hit) => [hit.article.id, hit.comment.id, shown(hit.title), shown(hit.snippet)])).toEqual([
        [theirs, comment, "[망고] 이야기", "[망고]가 최고"],
      ]);
    });
  });

  describe("a query", () => {
    it.each([
      [{ query: "" }, "BAD_USER_INPUT", "query"],
      [{ query: " \u200B " }, "BAD_USER_INPUT", "query"],
      [{ query: "가".repeat(501) }, "LIMIT_EXCEEDED", "query"],
      [{ query: "\u0301".repeat(250_000) + "\u0323".repeat(250_000) }, "LIMIT_EXCEEDED", "query"],
      [{ query: "a", first: 101 }, "LIMIT_EXCEEDED", "first"],
      [{ query: "a", after: "nonsense" }, "BAD_USER_INPUT", "after"],
    ])("is refused clearly: case %#", async (variables, code, field) => {
      expect(await site.guest().failure(SEARCH, variables)).toMatchObject({ code, field });
    });

    it("and its exclusion share out the posts between them, however those are spaced", async () => {
      const words = ["집", "값", "여행", "가방", "을", "먹", "다", "었", "wi", "fi", "010", "1234", "5678"];
      const textOf = (gaps, maxLength) =>
        fc
          .array(fc.tuple(fc.constantFrom(...words), fc.constantFrom(...gaps)), {
            minLength: 2,
            maxLength,
            size: "max",
          })
          .map((pairs) => pairs.flat().slice(0, -1).join(""));
      const bodies = await fc.sample(textOf(["", "", " ", "-", ", "], 40), { seed: 1, numRuns: 100 });
      const board = await newBoard();
      const ids = await board.load(bodies.map((body) => `all ${body}`));
      await index();
      const find = (query) => board.exact(query, { first: 100, order: "NEWEST" });
      let found = 0;
      for (const word of await fc.sample(textOf(["", "", "-"], 3), { seed: 2, numRuns: 25 })) {
        const [holding, others] = [await find(`all all ${word}`), await find(`all -${word}`)];
        expect([word, ...[...holding, ...others].toSorted()]).toEqual([word, ...ids]);
        found += holding.length;
      }
      expect(found).toBeGreaterThan(100);
    });

    it("is text, whatever its characters: each finds itself", async () => {
      const pieces = [..."\\'%_&|!():*<>^~?/[]{}+=$;#@,.가을이를にのｶﾞé😀𠮷ß", " ", " ", "AND", "cats", "1", "--"];
      const arbitrary = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 12 });
      const queries = (await fc.sample(arbitrary, { seed: 5, numRuns: 60 })).map((parts) =>
        `x${parts.join("")}`.replaceAll("---", "--"),
      );
      const longest = Array.from({ length: 500 }, (_, i) => String.fromCharCode(0xac_00 + i * 17)).join("");
      const board = await newBoard();
      const all = [...queries.filter((query) => !/ -[^- ]/.test(query)), longest, 'say "hi', '""', "-"];
      const ids = await board.load(all.map((query) => `~~~\n${query}\n~~~`));
      await index();
      const lost = [];
      for (const [i, query] of all.entries())
        if (!(await board.exact(query, { first: 100 })).includes(ids[i])) lost.push(query);
      expect(lost).toEqual([]);
      expect((await board.search([...longest].slice(0, 250).join(" ") + "x")).approximate).toBe(true);
    });
  });
}
