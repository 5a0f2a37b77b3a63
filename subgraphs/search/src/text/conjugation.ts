import type { Form } from "./endings.ts";
import { finalOf, vowelOf, withFinal, withVowel } from "./hangul.ts";

/** The stems of one syllable. Korean coins no new ones, and a list keeps 바지 from being read as a form of 바다. */
const SHORT_STEMS = `
  가개괴기까깨꼬꾀꾸꿰끄끼나내누대데되두따때떼뛰뜨띄띠매메배베보뵈비빼삐사새서세쉬시싸쎄쏘쐬쑤쓰씌오자재죄주쥐지짜째쪼쬐찌차채추치
  캐켜크타튀트파패펴푸피하휘희 막먹묵박삭썩식익작적죽찍 깎꺾낚닦묶볶섞솎엮겪 신안 앉얹 끊많않
  걷곧굳닫돋듣딛뜯묻믿받뻗싣쏟얻 갈걸골굴길깔꿀끌날널놀늘달덜돌들떨말멀몰물밀벌불빌빨살설썰쓸알얼열울일잘절졸쩔쫄줄털틀팔풀헐
  갉굵긁낡늙맑묽밝붉얽읽 곪굶닮삶옮젊 넓떫밟얇엷짧 핥훑 읊 곯꿇끓닳뚫싫앓옳잃 감검남넘담뿜삼숨심참품
  곱굽깁꼽눕덥돕맵밉뵙뽑쉽씹업입잡접좁줍집춥 없 긋낫벗붓빗뺏솟씻웃잇잣젓짓 있 갖궂꽂낮늦맞맺빚잊잦젖짖찢찾 쫓좇
  같맡뱉붙얕옅짙 갚깊높덮싶엎짚 낳넣놓닿땋빻쌓좋찧`;

/** What a longer stem may end with, besides those. */
const LAST_SYLLABLES = `
  이히리키니미티디귀뀌뉘우구루무수쭈투후르쁘프그므으느흐라러너레래애태네 듬금 글둘툴칠질슬뚤닐
  랍럽롭답겁갑깝껍렵엽섭겹볍둡쭙맙립땁납습텁 엾 찮잖 밌밋 컫 갛겋랗렇얗옇맣멓떻 앗 딪`;

/** Most stems in ㅂ change it (추워), and few in ㄷ, ㅅ or ㅎ do (들어, 지어, 빨개). These are the exceptions. */
const EXCEPTIONS = "꼽뽑씹업입잡접좁집 걷듣묻싣컫 긋낫붓잇잣젓짓 갛겋랗렇얗옇맣멓떻";
/** What a stem's last vowel and the infinitive's 아 or 어 merge into: 봐, 줘, 돼, 마셔. */
const MERGED: Record<string, string> = { ㅗ: "ㅘ", ㅜ: "ㅝ", ㅚ: "ㅙ", ㅣ: "ㅕ", ㅐ: "ㅐ", ㅔ: "ㅔ" };
/** Infinitives that follow no rule. 되요 is a misspelling, but a very common one. */
const COLLOQUIAL: Record<string, string> = { 놓: "놔", 되: "되" };

/** A stem's last syllable, which with the stem's length decides how it conjugates. */
export interface StemEnd {
  syllable: string;
  isLong: boolean;
}

const stemEnds = (list: string, isLong: boolean): StemEnd[] =>
  Array.from(new Set(list.replaceAll(/\s/g, "")), (syllable) => ({ syllable, isLong }));

export const STEM_ENDS = [...stemEnds(SHORT_STEMS, false), ...stemEnds(SHORT_STEMS + LAST_SYLLABLES, true)];

const withHarmony = (head: string): string => head + ("ㅏㅑㅗ".includes(vowelOf(head)) ? "아" : "어");

function infinitivesAfterVowel({ syllable, isLong }: StemEnd): string[] {
  const vowel = vowelOf(syllable);
  if (syllable === "하") return ["해", "하여"];
  if (syllable === "푸") return ["퍼"];
  if ("ㅏㅓㅕ".includes(vowel)) return [syllable];
  if (vowel !== "ㅡ") return [withHarmony(syllable), ...(MERGED[vowel] ? [withVowel(syllable, MERGED[vowel])] : [])];
  // ㅡ drops out, and the syllable before it chooses the vowel: 예뻐, 아파. Only 이르다 and a few others add 러.
  return [
    withVowel(syllable, "ㅓ"),
    ...(isLong ? [withVowel(syllable, "ㅏ")] : []),
    ...(syllable === "르" ? ["르러"] : []),
  ];
}

/** The forms in which a stem changes its last consonant, if it does. */
function irregular({ syllable, isLong }: StemEnd): { linked: string[]; infinitive: string[] } {
  const [final, open] = [finalOf(syllable), withFinal(syllable, "")];
  // 닫다 is regular, and 깨닫다 is not.
  const isException = EXCEPTIONS.includes(syllable) || (isLong && syllable === "닫");
  if (final === "ㅂ" && !isException) {
    return { linked: [`${open}우`], infinitive: [open + ("돕곱".includes(syllable) ? "와" : "워")] };
  }
  if (final === "ㅂ" || !isException) return { linked: [], infinitive: [] };
  if (final === "ㅎ") return { linked: [open], infinitive: [..."ㅐㅒㅔ"].map((vowel) => withVowel(open, vowel)) };
  const head = final === "ㄷ" ? withFinal(syllable, "ㄹ") : open;
  return { linked: [`${head}으`], infinitive: [withHarmony(head)] };
}

/** What a stem's last syllable becomes before each kind of ending. 묻다 is two verbs, so regular forms always count. */
export function conjugate(end: StemEnd): Record<Form, string[]> {
  const { syllable } = end;
  const final = finalOf(syllable);
  const isOpen = final === "" || final === "ㄹ";
  const changed = irregular(end);
  const withoutRieul = final === "ㄹ" ? withFinal(syllable, "") : syllable;
  const linked = isOpen ? [syllable] : [`${syllable}으`, ...changed.linked];
  const infinitive = final ? [withHarmony(syllable), ...changed.infinitive] : infinitivesAfterVowel(end);
  if (COLLOQUIAL[syllable]) infinitive.push(COLLOQUIAL[syllable]);
  return {
    plain: [syllable],
    plainWithoutRieul: [withoutRieul],
    linked,
    linkedWithoutRieul: isOpen ? [withoutRieul] : linked,
    infinitive,
    changedInfinitive: infinitive.filter((form) => form !== syllable),
  };
}
