/** Small WordPress and Disqus exports. */

export const fields = (prefix, values) =>
  Object.entries(values)
    .map(([name, value]) => `<${prefix}${name}><![CDATA[${value}]]></${prefix}${name}>`)
    .join("");
export const wpComment = (id, more = {}) =>
  `<wp:comment>${fields("wp:comment_", { id, author: "Guest", content: `c${id}`, approved: 1, parent: 0, date_gmt: `2020-01-0${id} 00:00:00`, ...more })}</wp:comment>`;
export const item = (id, { title = `Post ${id}`, content = "", inside = "", ...more } = {}) =>
  `<item><title>${title}</title><link>https://blog.example/post-${id}/</link><dc:creator>ed</dc:creator>${fields("content:", { encoded: content })}
  ${fields("wp:", { post_id: id, post_type: "post", status: "publish", post_date_gmt: "2019-05-06 07:08:09", ...more })}${inside}</item>\n`;
export const wxr = (...items) =>
  `\n<?xml version="1.0" encoding="UTF-8" ?>\n<rss><channel><link>https://blog.example</link>
  <wp:author>${fields("wp:author_", { id: 4, login: "ed", display_name: "The Editor" })}</wp:author>${items.join("")}</channel></rss>`;

export const thread = (id, link, more = "") =>
  `<thread dsq:id="${id}"><link>${link}</link><title>Thread ${id}</title><createdAt>2020-01-01T00:00:00Z</createdAt>${more}</thread>`;
export const post = (id, threadId, more = "") =>
  `<post dsq:id="${id}"><message><![CDATA[<p>p${id}</p>]]></message><createdAt>2020-01-02T00:00:00Z</createdAt><thread dsq:id="${threadId}"/>${more}</post>`;
