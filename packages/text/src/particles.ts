const PARTICLES = `은 는 이 가 을 를 의 에 와 과 도 만 로 나 랑 요 고 며 든 란 야 뿐 들 으로 에서 에게 한테 께서 부터 까지 처럼 보다
  마다 조차 마저 밖에 대로 만큼 라고 라는 라도 라면 라서 로서 로써 에선 에는 엔 다 죠 네요 예요 에요 여서 지만`;
/** Forms of 이다, and of 하다 and 되다, which turn the word before them into a predicate. */
const COPULA = "(?:입니|이었|였|인데|인가|인지|이[다고며라지네죠니면])[가-힣]{0,6}|[인임]";
const VERB = "[하합해했되됩돼됐][가-힣]{0,6}|[한할함된될됨]";

/** The source of a pattern for what Korean attaches to any noun, with no space: 는, 에서도, 입니다. */
export const NOUN_ENDING = `(?:(?:${PARTICLES.split(/\s+/).join("|")}){1,3}|${COPULA})(?![가-힣])`;

/** Those, and what makes a verb of a word: 합니다, 된. */
export const PARTICLE = `(?:${NOUN_ENDING}|(?:${VERB})(?![가-힣]))`;
