import { beforeAll, describe, expect, it } from "vitest";
import { searchTools, shown } from "./searching.ts";

/** A dictionary form, and other forms of that word alone. */
const VERBS = {
  먹다: "먹었다 먹어요 먹습니다 먹는 먹고 먹으면 먹은 먹을까요 먹겠다 먹어봤는데 먹으세요 안먹어요 먹음",
  가다: "갔다 가요 가서 갑니다 간다 가고 갈까 가세요 가셨어요",
  오다: "왔다 와요 옵니다",
  보다: "봤어요 보았다 봐도",
  주다: "줬다 줘요 주세요",
  되다: "됐다 돼요 되었습니다 된다",
  마시다: "마셨다 마셔요 마신",
  보내다: "보냈다 보내요 보내",
  좋다: "좋아요 좋았다 좋은 좋네요",
  맛있다: "맛있어요 맛있는 맛있었다",
  재밌다: "재밌어요 재밌게",
  바뀌다: "바뀌었다 바뀐",
  고맙다: "고마워요 고맙습니다",
  공부하다: "공부했다 공부해요 공부하여 공부합니다 공부한",
  예쁘다: "예뻐요 예뻤다 예쁜 예쁩니다 예쁘네 예뻐졌다",
  아프다: "아파요 아팠다",
  쓰다: "써요 썼다 씁니다",
  싸다: "싸요 쌌다",
  춥다: "추워요 추웠다 추운 추우면 춥습니다",
  돕다: "도와요 도왔다 도와주세요",
  아름답다: "아름다워요 아름다운",
  입다: "입어요 입은",
  듣다: "들어요 들었다 들으면 듣는",
  깨닫다: "깨달았다 깨달은",
  닫다: "닫아요 닫았다",
  짓다: "지어요 지었다 지은",
  웃다: "웃어요 웃으면",
  모르다: "몰라요 몰랐다 모릅니다 모르는",
  서두르다: "서둘러 서둘렀다",
  따르다: "따라서 따랐다",
  푸르다: "푸르러 푸른",
  만들다: "만들어요 만드는 만듭니다 만든 만드세요 만들면",
  빨갛다: "빨개요 빨간 빨갰다",
  하얗다: "하얘요 하얀",
  그렇다: "그래요 그런 그러면",
};
const NOUNS = "먹물 가방 가지고 안주 오리 보물 주소 입구 추석 바지 사인 공부방 달아요 우어요";

export function describeKorean(site) {
  const { index, newBoard } = searchTools(site);

  describe("a verb or an adjective", () => {
    let board, ids;
    beforeAll(async () => {
      board = await newBoard();
      ids = await board.load([...Object.values(VERBS), NOUNS].map((text) => `${text} 끝`));
      await index();
    });
    const idOf = (verb) => ids[Object.keys(VERBS).indexOf(verb)];

    it.each(Object.entries(VERBS))("%s finds its own forms and no others", async (verb, forms) => {
      const { approximate, nodes } = await board.search(verb);
      const marked = `${forms.replaceAll(/(안?)(\S+)/g, "$1[$2]")} 끝`;
      expect([approximate, nodes.map(({ snippet }) => shown(snippet))]).toEqual([false, [marked]]);
    });

    it("is found from another form, unless the query is a sentence or a phrase", async () => {
      expect(await board.exact("예뻤어요")).toEqual([idOf("예쁘다")]);
      expect(await board.exact("끝 끝 예쁘다")).toEqual([idOf("예쁘다")]);
      expect(await board.exact("끝 끝 예뻤어요")).toEqual([]);
      expect(await board.exact('"예쁘다"')).toEqual([]);
    });

    it("is excluded in every form by its dictionary form alone", async () => {
      const without = (...verbs) => ids.filter((id) => !verbs.map(idOf).includes(id)).toReversed();
      const args = { order: "NEWEST", first: 100 };
      expect(await board.exact("끝 -먹다 -공부하다", args)).toEqual(without("먹다", "공부하다"));
      expect(await board.exact("끝 -먹었어요", args)).toEqual(without());
    });

    it.each(["바다", "사이다"])("is not what the noun %s is taken for", async (noun) => {
      expect(await board.exact(noun)).toEqual([]);
    });
  });

  it.each([
    ["고양이", "고양시 고양 스타필드, 고양에서 만나요. 고양은 고양"],
    ["종이", "종 소리, 종을 치는 종"],
  ])("ranks %s above what it would be without a particle", async (word, other) => {
    const board = await newBoard();
    const filler = "그리고 다른 말 ".repeat(30);
    const holding = await board.load([`${word} ${filler}`, `${word}가 ${filler}`]);
    const last = await board.post(other, other);
    await index();
    const found = await board.exact(word);
    expect([found.slice(0, 2).toSorted(), found[2]]).toEqual([holding, last]);
  });
}
