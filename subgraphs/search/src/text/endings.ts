/**
 * Endings, by the form of the stem that they follow. One that starts with a consonant closes the stem's last
 * syllable with it: 예쁜데. A last `*` stands for any further endings, and `-` for none at all.
 */
const LISTS = {
  /** 먹고, 살고 */
  plain: `다 다가 다고 다는 다니 다면 다며 고 고요 고도 고는 고서 고자 구나 구요 군 군요 게 게도 거나 거든 거든요 도록 든 든지
    던 던데 더라* 더니 더군요 듯 듯이 자 자고 자마자 잖* 죠 지 지요 지만 지도 지는 지가 지를 겠* 에요
    기 기가 기는 기도 기를 기만 기로 기에 기엔 긴 길 습니다 습니까`,
  /** 먹는, 사는 */
  plainWithoutRieul: "는 는다* 는데* 는지* 는가 는게 는건 는걸 는거 는것 는군요 는구나 네 네요 니 냐 냐고 나요",
  /** 먹으면, 살면 */
  linked: "면 면서* 며 러 려 려고 려는 려면 려니 므로 라 라서 라며 라고 라는 ㅁ",
  /** 먹으니까, 사니까 */
  linkedWithoutRieul: `니 니까 니까요 나 세요 셔서 셔도 셔야 셔요 셨* 시겠* 시고 시는 시면 시길 시기 시죠 시지* 신다 신가* 십니* 십시*
    ㄴ ㄴ다 ㄴ다고 ㄴ다는 ㄴ다면 ㄴ다며 ㄴ데 ㄴ데도 ㄴ데요 ㄴ지* ㄴ가요 ㄴ가봐* ㄴ가봅* ㄴ게 ㄴ건 ㄴ걸 ㄴ거 ㄴ것 ㄴ듯 ㅂ니다 ㅂ니까 ㅂ시다
    ㄹ ㄹ까* ㄹ게 ㄹ게요 ㄹ래 ㄹ래요 ㄹ수록 ㄹ지 ㄹ지도 ㄹ텐데 ㄹ때 ㄹ듯 ㄹ것 ㄹ거 ㄹ거야 ㄹ거예요 ㄹ수 ㄹ만한`,
  /** 먹어요, 살았다. 보다, 주다, 버리다 and 있다 are written onto this form: 먹어봤다. */
  infinitive: `- ㅆ* 요 서 서는 서도 서요 도 라 야 야지 야죠 야만 야겠* 야하* 야한* 야할* 야합* 야해* 야했*
    보* 봐* 봤* 본 본다 볼 볼까* 봅* 주* 줘* 줬* 준 준다 줄 줍* 버리* 버려* 버렸* 버린* 있*`,
  /** 예뻐졌다: the same, but only where it differs from the stem, since 가지고 is no form of 가다. */
  changedInfinitive: "지* 져* 졌* 진 진다 질 집니다",
};

export type Form = keyof typeof LISTS;

/** The endings that follow one form, and that close its last syllable with one consonant, or leave it. */
export interface EndingClass {
  form: Form;
  final: string;
  bit: number;
}

/** No ending has more syllables, so a word of any length takes the same few steps. */
export const LONGEST_ENDING = 7;

export const ENDING_CLASSES: EndingClass[] = [];

/** A trie of the endings' syllables. The bits are of the classes with an ending that stops here, or may go on. */
interface Node {
  whole: number;
  open: number;
  next: Map<number, Node>;
}

const newNode = (): Node => ({ whole: 0, open: 0, next: new Map() });
const root = newNode();

for (const [form, list] of Object.entries(LISTS) as [Form, string][]) {
  for (const ending of list.split(/\s+/)) {
    const [, final = "", syllables = "", star] = /^([ㄱ-ㅎ]?)([가-힣]*)(\*?)/.exec(ending)!;
    let own = ENDING_CLASSES.find((each) => each.form === form && each.final === final);
    if (!own) ENDING_CLASSES.push((own = { form, final, bit: 1 << ENDING_CLASSES.length }));
    let node = root;
    for (const code of Array.from(syllables, (syllable) => syllable.charCodeAt(0))) {
      if (!node.next.has(code)) node.next.set(code, newNode());
      node = node.next.get(code)!;
    }
    node[star ? "open" : "whole"] |= own.bit;
  }
}

/** The bits of the classes that have this part of a text as an ending. */
export function endingClassesOf(text: string, start: number, end: number): number {
  let bits = 0;
  for (let at = start, node: Node | undefined = root; node; node = node.next.get(text.charCodeAt(at++))) {
    bits |= node.open;
    if (at === end) return bits | node.whole;
  }
  return bits;
}
