import type { Random } from "../random.ts";

const COMMON_NOUNS =
  `사람 생각 오늘 정도 문제 시간 회사 친구 게임 사진 가격 추천 질문 후기 정보 이유 경우 부분 요즘 처음 하루 주말 학교 가족
  여행 맛집 음식 커피 영화 드라마 음악 운동 야구 축구 날씨 아침 저녁 서울 부산 제주 자동차 자전거 컴퓨터 노트북 휴대폰 카메라 냉장고 세탁기 고양이 강아지
  아파트 전세 월급 주식 은행 병원 건강 공부 시험 대학 취업 면접 결혼 육아 선물 배송 주문 환불 할인 검색 개발 서버 업데이트 리뷰 방법 결과 의견 뉴스 정부
  경제 사회 역사 문화 지하철 버스 공항 호텔 바다 캠핑 요리 김치 라면 치킨 맥주 책 집 돈 밥 차 일 말 길 물 옷 글 꿈 눈 비`.split(
    /\s+/,
  );

/** Roughly from the most frequent in Korean nouns to the least. */
const SYLLABLES = [
  ...`사기정자대수지상인전시공부소원동성주문제장구화국관일보경신도학조개교발적방유중계위비무연생실회물미선용통영업재체안행여명의산세금분치민우내
현모단결요식법차당진감반심남운차표설호저후노만야역본양입출합력천건강과권근급기념능담독래량론류리마매면목박배번변별병복북불삼색서석속손송순술습승
악애약언열예오온완외월육음임작점종증직질집참창책처청초총최추충취카코타탄태토투특파판편평포품풍프피필하한함항해향허험형혼확환활효휴흥희`.replaceAll(
    "\n",
    "",
  ),
];

const ENGLISH =
  "AI PC SSD USB iPhone Galaxy YouTube Netflix Windows Linux React update review tip sale cats games".split(" ");

/** Each particle after a final consonant, and after a vowel. */
const PARTICLES = [
  ["이", "가"],
  ["을", "를"],
  ["은", "는"],
  ["에", "에"],
  ["의", "의"],
  ["도", "도"],
  ["에서", "에서"],
  ["으로", "로"],
  ["과", "와"],
  ["", ""],
  ["", ""],
];

const ADVERBS = "정말 너무 그냥 진짜 아직 다시 많이 조금 역시 혹시 그래서 그런데 이번에 결국 드디어".split(" ");

const ENDINGS =
  `합니다. 했어요. 좋네요. 있습니다. 없더라고요. 같아요. 궁금합니다. 어떤가요? 추천합니다! 모르겠어요. 봤습니다. 샀어요. 됩니다. 아닌가요?
  부탁드립니다. 좋았다. 힘드네요. 최고예요! 생각합니다. 있을까요?`.split(/\s+/);

const REACTIONS = ["", "", "", " ㅋㅋ", " ㅎㅎ", " ㅠㅠ", " 👍"];

const VOCABULARY_SIZE = 60_000;
const SENTENCE_POOL = 300_000;

/** Text with Korean's shape: nouns drawn by Zipf's law from a large vocabulary, with particles and endings that agree. */
export class KoreanText {
  /** From the most frequent to the rarest. */
  readonly nouns: string[];
  readonly #random: Random;
  readonly #nextNoun: () => number;
  readonly #sentences: string[] = [];

  constructor(random: Random) {
    this.#random = random;
    const nouns = new Set([...COMMON_NOUNS, ...ENGLISH]);
    const syllable = (): string => SYLLABLES[Math.floor(random.fraction() ** 1.7 * SYLLABLES.length)]!;
    while (nouns.size < VOCABULARY_SIZE)
      nouns.add(Array.from({ length: random.pick([2, 2, 2, 3, 3, 4]) }, syllable).join(""));
    this.nouns = [...nouns];
    this.#nextNoun = random.zipf(VOCABULARY_SIZE);
  }

  title(): string {
    return `${this.#noun()} ${this.#phrase()} ${this.#noun()} ${this.#random.pick(ENDINGS)}`;
  }

  /** Usually a few sentences; now and then several paragraphs, with some Markdown. */
  body(): string {
    const random = this.#random;
    const paragraph = (): string => Array.from({ length: random.between(2, 5) }, () => this.sentence()).join(" ");
    const paragraphs = Array.from({ length: random.pick([1, 1, 1, 1, 2, 2, 4]) }, paragraph);
    if (random.below(5) === 0) paragraphs.push(`- **${this.#noun()}** ${this.sentence()}\n- ${this.sentence()}`);
    return paragraphs.join("\n\n");
  }

  /** One in five has Markdown. */
  comment(): string {
    const sentence = this.sentence() + this.#random.pick(REACTIONS);
    switch (this.#random.below(20)) {
      case 0:
        return `**${this.#noun()}** ${sentence}`;
      case 1:
        return `> ${this.sentence()}\n\n${sentence}`;
      case 2:
        return `${sentence} [${this.#noun()}](https://news.example/${this.#random.below(1_000_000)})`;
      case 3:
        return `\`${this.#random.pick(ENGLISH)}\` ${sentence}`;
      default:
        return sentence;
    }
  }

  /** Past a few hundred thousand, sentences come round again in new company, which keeps a large site quick to make. */
  sentence(): string {
    const random = this.#random;
    if (this.#sentences.length === SENTENCE_POOL) return random.pick(this.#sentences);
    const words = Array.from({ length: random.between(3, 7) }, () =>
      random.below(6) === 0 ? random.pick(ADVERBS) : this.#phrase(),
    );
    const sentence = [...words, random.pick(ENDINGS)].join(" ");
    this.#sentences.push(sentence);
    return sentence;
  }

  #noun(): string {
    return this.nouns[this.#nextNoun()]!;
  }

  #phrase(): string {
    const noun = this.#noun();
    const endsInVowel = (noun.charCodeAt(noun.length - 1) - 0xac00) % 28 === 0;
    return noun + this.#random.pick(PARTICLES)[endsInVowel ? 1 : 0];
  }
}
