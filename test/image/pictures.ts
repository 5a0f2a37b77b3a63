import sharp from "sharp";

export const canvas = (width = 40, height = 20, background = "teal") =>
  sharp({ create: { width, height, channels: 3, background } });

export async function upload(client, body) {
  const response = await client.fetch("/images", { method: "POST", body, duplex: "half" });
  const json = await response.json();
  return { status: response.status, ...(json.errors ? { ...json.errors[0], ...json.errors[0].extensions } : json) };
}

/** Uploads a small picture, and gives its address and the Markdown that shows it. */
export async function newImage(client) {
  const { url } = await upload(client, await canvas().png().toBuffer());
  return { url, markdown: `![](${url})` };
}

export async function statusOf(client, { url }) {
  const response = await client.fetch(url);
  await response.arrayBuffer();
  return response.status;
}
