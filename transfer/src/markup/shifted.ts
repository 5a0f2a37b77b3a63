import { descendants, type Element, rawText } from "./dom.ts";

const DIGITS: Record<string, string> = { sup: "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", sub: "₀₁₂₃₄₅₆₇₈₉₊₋" };

/**
 * Markdown has no raised or lowered text, and 10<sup>6</sup> must not become 106. Undefined for what reads as well on the
 * line, as ordinals and small print do.
 */
export function shiftedText(element: Element): string | undefined {
  const text = rawText(element).replace("−", "-");
  if (descendants(element, /^(a|img)$/).length > 0) return undefined;
  if (/^\s*[\d+-]+\s*$/.test(text))
    return text.replaceAll(/\S/g, (one) => DIGITS[element.tagName]!["0123456789+-".indexOf(one)]!);
  return element.tagName === "sup" && /^(?!st$|nd$|rd$|th$)[\w.+/-]{1,4}$/.test(text) ? `^${text}` : undefined;
}
