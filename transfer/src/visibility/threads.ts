/** Disqus opens a thread for any page that shows it, and so for drafts and private posts as their authors view them. */

const PREVIEW =
  /[?&](preview(_id|_nonce|_token)?|_ppp|elementor-preview|customize_changeset_uuid|draft|share_?key)=|\/(wp-admin|ghost|_?drafts?|_?preview)\/|\/b\/(post|blog)-preview|\/p\/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i;
/** What WordPress puts before such a post's title. */
const PRIVATE_TITLE = /^(Private|Protected|비공개|보호된 글|보호 글|보호됨) ?: /;
const NOT_THE_PAGE =
  /^(preview\w*|_ppp|_thumbnail_id|post_format|replytocom|amp|cpage|share|m|fb_\w+|unapproved|moderation-hash)$/;

export const looksHidden = (link: string, title: string): boolean => PREVIEW.test(link) || PRIVATE_TITLE.test(title);

/** A link without what a preview, a page of comments or a mobile version adds to the post's own address. */
export function pageOf(link: string): string {
  const url = URL.parse(link);
  if (!url) return link;
  url.pathname = url.pathname.replace(/(?<=.)\/(amp|comment-page-\d+)\/?$/, "/");
  const post = ["p", "page_id"].find((name) => url.searchParams.has(name) && url.pathname.endsWith("/"));
  url.search = url.search
    .slice(1)
    .split("&")
    .filter((parameter) => (post ? parameter.startsWith(`${post}=`) : !NOT_THE_PAGE.test(parameter.split("=")[0]!)))
    .join("&");
  return url.href;
}
