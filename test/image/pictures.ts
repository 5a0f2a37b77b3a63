import { crc32 } from "node:zlib";
import sharp from "sharp";

export const canvas = (width = 40, height = 20, background = "teal") =>
  sharp({ create: { width, height, channels: 3, background } });

export const noise = (width, height) =>
  sharp({ create: { width, height, channels: 3, noise: { type: "gaussian", mean: 128, sigma: 40 } } });

export function pngChunk(type, data) {
  const chunk = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  chunk.writeUInt32BE(data.length);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return chunk;
}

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
