import { isJoined, SYLLABLE, type Units } from "./units.ts";

const NO_FINAL = 0;
const FINAL_RIEUL = 8;

/** Korean particles come in pairs, chosen by how the syllable before them ends. So the 과 of 사과 is not one. */
const FOLLOWS = {
  any: () => true,
  vowel: (final: number) => final === NO_FINAL,
  consonant: (final: number) => final !== NO_FINAL,
  vowelOrRieul: (final: number) => final === NO_FINAL || final === FINAL_RIEUL,
};

/** These end too many nouns of two syllables (정도, 도로, 회의, 결과) to be taken for particles after only one. */
const DOUBTFUL = new Set(["도", "만", "의", "로", "와", "과", "랑", "들", "께"]);

type Particles = Map<number, { text: string; follows: (final: number) => boolean; isDoubtful: boolean }[]>;

/** By last syllable, longest first. */
function table(lists: Partial<Record<keyof typeof FOLLOWS, string>>): Particles {
  const all = Object.entries(lists).flatMap(([rule, list]) =>
    list
      .split(" ")
      .map((text) => ({ text, follows: FOLLOWS[rule as keyof typeof FOLLOWS], isDoubtful: DOUBTFUL.has(text) })),
  );
  return Map.groupBy(
    all.toSorted((a, b) => b.text.length - a.text.length),
    ({ text }) => text.charCodeAt(text.length - 1),
  );
}

/** Subject and object markers and the copula, which follow the noun directly. */
const CLOSING = table({
  any: "입니다 인가요 인데",
  vowel: "가 를 라는 라고 예요",
  consonant: "이 을 이다 이란 이라는 이라고 이에요 이며",
});
/** These may follow one of the next table: 학교에서는. */
const OUTER = table({ any: "도 만 의", vowel: "는", consonant: "은" });
const INNER = table({
  any: "에 에서 에게 에게서 한테 한테서 께 께서 까지 부터 보다 처럼 마다 조차 밖에",
  vowel: "와 랑",
  consonant: "과 이랑 이나 으로 으로서 으로써 으로부터",
  vowelOrRieul: "로 로서 로써 로부터",
});
const PLURAL = table({ any: "들" });

/** By code. Most words end in no particle, and need no further look. */
const endsParticle = new Uint8Array(0x1_00_00);
for (const particles of [CLOSING, OUTER, INNER, PLURAL]) for (const code of particles.keys()) endsParticle[code] = 1;

const continuesRun = (units: Units, i: number): boolean =>
  units.kinds[i] === SYLLABLE && units.kinds[i - 1] === SYLLABLE && isJoined(units, i);

/** Where the run of syllables that starts at unit `first` ends, in units. */
export function endOfRun(units: Units, first: number): number {
  let end = first + 1;
  while (continuesRun(units, end)) end++;
  return end;
}

export const startsRun = (units: Units, i: number): boolean => units.kinds[i] === SYLLABLE && !continuesRun(units, i);

/** How many of a run's first `length` syllables are left without one of these particles. */
function strip(particles: Particles, units: Units, first: number, length: number): number {
  const { text } = units;
  const start = units.starts[first]!;
  const candidates = length > 0 && particles.get(text.charCodeAt(start + length - 1));
  if (!candidates) return length;
  for (const { text: particle, follows, isDoubtful } of candidates) {
    const rest = length - particle.length;
    if (rest < 0 || text.charCodeAt(start + rest) !== particle.charCodeAt(0)) continue;
    if (particle.length > 2 && !text.startsWith(particle, start + rest)) continue;
    if (rest === 0) {
      // After a number, 도 and 만 are a unit and a numeral.
      if (isJoined(units, first) && !(isDoubtful && /\d/.test(text[start - 1]!))) return 0;
    } else if (!(isDoubtful && rest === 1) && follows((text.charCodeAt(start + rest - 1) - 0xac_00) % 28)) {
      return rest;
    }
  }
  return length;
}

/** How many syllables of a run are left without its particles. None may be, after another script: API를. */
export function stemLength(units: Units, first: number, end: number): number {
  const length = end - first;
  if (!endsParticle[units.keys[end - 1]!]) return length;
  let left = strip(CLOSING, units, first, length);
  if (left === length) left = strip(INNER, units, first, strip(OUTER, units, first, length));
  return strip(PLURAL, units, first, left);
}
