export interface MarkdownOptions {
  /** Other hosts whose images are shown. Any other host's image becomes a link. */
  imageHosts: string[];
  /** The site's own origin. When known, uploaded images get absolute addresses, which work from any SPA. */
  publicUrl?: string | undefined;
}

const LINK_SCHEMES = ["http", "https", "ftp", "mailto"];
export const LONGEST_ADDRESS = 8000;
const UPLOADED_IMAGE = /^(\/images\/[\da-f]{32})(?:#([1-9]\d{0,4})x([1-9]\d{0,4}))?$/;

/** Judged by the URL parser that browsers use. A relative address takes the page's scheme, so it passes. */
export function isSafeLink(address: string): boolean {
  if (address.length > LONGEST_ADDRESS) return false;
  const url = URL.parse(address, "https://page.invalid");
  return url !== null && LINK_SCHEMES.includes(url.protocol.slice(0, -1));
}

export interface ImageSource {
  src: string;
  width?: string | undefined;
  height?: string | undefined;
}

/**
 * Where a reader's browser may fetch this image from, or null if it may not.
 * Of the site's own paths only uploads pass, since another might redirect elsewhere. Their address may end in `#640x480`.
 */
export function imageSource(address: string, { imageHosts, publicUrl = "" }: MarkdownOptions): ImageSource | null {
  const path = address.startsWith(publicUrl) ? address.slice(publicUrl.length) : address;
  const [, upload, width, height] = UPLOADED_IMAGE.exec(path) ?? [];
  if (upload) return { src: publicUrl + upload, width, height };
  const url = URL.parse(address);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) return null;
  return imageHosts.some((host) => host.toLowerCase() === url.hostname) ? { src: url.href } : null;
}
