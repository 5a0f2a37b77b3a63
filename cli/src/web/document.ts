import { hash } from "node:crypto";
import type { Settings } from "@hotboard/core";
import MarkdownIt from "markdown-it";
import type { Page } from "./pages.ts";

const { escapeHtml } = new MarkdownIt().utils;

/** Nothing runs or loads but the app's own files and the scripts in its page, and images from the hosts that the settings name. */
export function contentSecurityPolicy({ imageHosts, publicUrl }: Settings, template: string): string {
  const inlineScripts = [...template.matchAll(/<script>(.*?)<\/script>/gs)];
  const scriptSources = ["'self'", ...inlineScripts.map(([, code]) => `'sha256-${hash("sha256", code!, "base64")}'`)];
  const imageSources = ["'self'", publicUrl ?? [], imageHosts.map((host) => `https://${host}`)].flat();
  return [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    `script-src-elem ${scriptSources.join(" ")}`,
    "connect-src 'self'",
    `img-src ${imageSources.join(" ")}`,
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
}

/** Puts a page's title, Open Graph tags and feeds in place of the built app's title. */
export function withHead(template: string, page: Page, { siteName, publicUrl }: Settings): string {
  const tags = [
    ["name", "description", page.description],
    ["property", "og:site_name", siteName],
    ["property", "og:type", page.type ?? "website"],
    ["property", "og:title", page.title ?? siteName],
    ["property", "og:description", page.description],
    ["property", "og:url", publicUrl && publicUrl + page.path],
  ];
  const head = [
    `<title>${escapeHtml(page.title ? `${page.title} · ${siteName}` : siteName)}</title>`,
    ...tags.flatMap(([attribute, name, content]) =>
      content ? `<meta ${attribute}="${name}" content="${escapeHtml(content)}" />` : [],
    ),
    ...feedsOf(page, siteName).map(
      ([path, title]) =>
        `<link rel="alternate" type="application/atom+xml" href="${escapeHtml(path)}" title="${escapeHtml(title)}" />`,
    ),
  ];
  // A function, since `$&` and its kin are patterns in a replacement string.
  return template.replace(/<title>.*<\/title>/, () => head.join("\n    "));
}

/** A board's own comes first, since some readers take only one. */
function feedsOf({ path, title }: Page, siteName: string): [path: string, title: string][] {
  const boardPath = /^\/boards\/[^/]+/.exec(path)?.[0];
  const site: [string, string] = ["/feed.xml", siteName];
  return boardPath && title ? [[`${boardPath}/feed.xml`, `${title} · ${siteName}`], site] : [site];
}
