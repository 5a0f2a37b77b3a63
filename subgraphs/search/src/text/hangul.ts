const FIRST_SYLLABLE = 0xac_00;
const VOWELS = "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ";
const FINALS = ["", ..."ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ"];

// Each function reads or changes the last syllable of a Korean word.
const codeOf = (word: string): number => word.charCodeAt(word.length - 1) - FIRST_SYLLABLE;
const shifted = (word: string, by: number): string =>
  word.slice(0, -1) + String.fromCharCode(FIRST_SYLLABLE + codeOf(word) + by);

export const vowelOf = (word: string): string => VOWELS[Math.floor(codeOf(word) / FINALS.length) % VOWELS.length]!;

/** The closing consonant, or "" after a vowel. */
export const finalOf = (word: string): string => FINALS[codeOf(word) % FINALS.length]!;

export const withVowel = (word: string, vowel: string): string =>
  shifted(word, (VOWELS.indexOf(vowel) - VOWELS.indexOf(vowelOf(word))) * FINALS.length);

export const withFinal = (word: string, final: string): string =>
  shifted(word, FINALS.indexOf(final) - (codeOf(word) % FINALS.length));
