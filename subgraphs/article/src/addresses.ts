import { compose } from "@hotboard/core";

/** Old URLs, reduced so that the ways in which people write one address compare equal. */

export interface Address {
  /** Without `www.`; empty for a bare path. */
  host: string;
  /** Decoded, without a final slash, and followed by its sorted parameters. */
  path: string;
}

/** What fits in an index. */
const MAX_PATH_BYTES = 2000;
/** Past any address that fits, escaped and with tracking parameters. */
const LONGEST_URL = 16_000;
const TRACKING = /^(utm_\w+|fbclid|gclid|phpsessid)=/i;
/** A path that says nothing without its parameters. */
const SCRIPT = /^\/$|\.(php\d?|aspx?|jsp|cgi|do)$/i;
const STACK_EXCHANGE_POST = /^\/(?:questions|q|a)\/(\d+)(?:\/[^/]+\/(\d+)$|\/|$)/;
const NO_HOST = "no-host.invalid";

function parse(text: string): (Address & { parameters: string[] }) | null {
  const trimmed = text.trim();
  if (trimmed.length > LONGEST_URL) return null;
  const lacksScheme = /^[^/?#:.]+(\.[^/?#:.]+)+(:\d+)?(\/|$)/.test(trimmed);
  const url = lacksScheme
    ? URL.parse(`http://${trimmed}`)
    : (URL.parse(trimmed) ?? URL.parse(trimmed, `http://${NO_HOST}`));
  if (!url?.protocol.startsWith("http")) return null;
  return {
    host: url.host === NO_HOST ? "" : url.host.replace(/^www\./, ""),
    path: decode(url.pathname).replace(/(?<=.)\/$/, ""),
    parameters: url.search
      .slice(1)
      .split("&")
      .filter((parameter) => parameter && !TRACKING.test(parameter))
      .map((parameter) => decode(parameter.replaceAll("+", " ")))
      .toSorted(),
  };
}

function decode(path: string): string {
  if (!path.includes("%")) return path;
  try {
    return compose(decodeURIComponent(path));
  } catch {
    // Escaped in an older encoding than UTF-8.
    return path;
  }
}

const join = (path: string, parameters: string[]): string =>
  parameters.length > 0 ? `${path}?${parameters.join("&")}` : path;

const isStorable = (path: string): boolean => !path.includes("\0") && Buffer.byteLength(path) <= MAX_PATH_BYTES;

/** The form in which an address is stored. Null for what is not a web address, or is too long to be one. */
export function addressOf(url: string): Address | null {
  const parsed = parse(url);
  if (!parsed) return null;
  const path = join(parsed.path, parsed.parameters);
  return isStorable(path) ? { host: parsed.host, path } : null;
}

/**
 * The stored paths that a URL may mean, likeliest first. A pasted URL often has parameters that the post's own
 * address lacks (`&page=2`), so up to three of them are tried without the rest.
 */
export function possibleAddresses(url: string): { host: string; paths: string[] } {
  const parsed = parse(url);
  if (!parsed) return { host: "", paths: [] };
  const { host, path, parameters } = parsed;
  let subsets: string[][] = [[]];
  for (const parameter of parameters.slice(0, 12)) {
    subsets = subsets.flatMap((subset) => (subset.length < 3 ? [subset, [...subset, parameter]] : [subset]));
  }
  const partial = subsets.filter(({ length }) => length > 0 || !SCRIPT.test(path));
  const [, post, answer] = STACK_EXCHANGE_POST.exec(path) ?? [];
  const paths = [
    ...[parameters, ...partial.toSorted((a, b) => b.length - a.length)].map((subset) => join(path, subset)),
    ...[answer, post].flatMap((id) => (id ? `/questions/${id}` : [])),
  ];
  return { host, paths: [...new Set(paths)].filter(isStorable) };
}

export function newPathOf({ articleId, commentId }: { articleId: string; commentId: string | null }): string {
  return commentId ? `/articles/${articleId}#comment-${commentId}` : `/articles/${articleId}`;
}
