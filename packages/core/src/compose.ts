const JOINER = "\u034F";
const LONG_RUN_OF_MARKS = /[\p{M}--\u034F]{30}(?=[\p{M}--\u034F])/gv;

/**
 * NFC for text of any length. `normalize` sorts a run of combining marks in quadratic time, which is minutes for one
 * request's worth, so an invisible joiner cuts runs at 30, as in Unicode's stream-safe format.
 */
export function compose(text: string): string {
  return text.replaceAll(LONG_RUN_OF_MARKS, `$&${JOINER}`).normalize("NFC");
}
