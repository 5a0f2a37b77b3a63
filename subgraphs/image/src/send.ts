import type { OutgoingHttpHeaders, ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { notFound } from "@hotboard/core";
import type { RouteCall } from "@hotboard/subgraph-kit";
import { unlessRateLimited } from "./allowances.ts";
import type { ImageDeps } from "./context.ts";
import { KeyedQueue } from "./keyed-queue.ts";
import { imagePieces, PIECE_BYTES, type VisibleImage } from "./stores/images.ts";

/** Each holds one piece in memory. An address's further downloads wait. */
const DOWNLOADS_PER_ADDRESS = 32;
const RATE = { points: 160 * 1024, seconds: 5 };
/** How much more a piece costs to read from PostgreSQL than from memory. */
const UNCACHED_WEIGHT = 8;
/** For a reader to take one piece. */
const STALL_MS = 60_000;

export type SendImage = (call: RouteCall, image: VisibleImage, headers: OutgoingHttpHeaders) => Promise<void>;

/** Sends a piece at a time, no faster than the reader takes it or than the reader's address may. */
export function createSendImage({ db, rateLimits, settings }: ImageDeps): SendImage {
  const pieces = imagePieces(db);
  const downloads = new KeyedQueue(DOWNLOADS_PER_ADDRESS * settings.rateLimitFactor);
  const rate = rateLimits({ name: "KiB of images", ...RATE, perProcess: true });

  async function read(address: string, { id, length }: VisibleImage, start: number): Promise<Buffer> {
    const key = `${id} ${start}`;
    const cost = Math.ceil(Math.min(PIECE_BYTES, length - start) / 1024) * (pieces.has(key) ? 1 : UNCACHED_WEIGHT);
    while (await rate.spend(address, cost).catch(unlessRateLimited)) await sleep(250);
    const piece = await pieces.fetch(key);
    if (!piece) throw notFound("id", "image");
    return piece;
  }

  return ({ caller, response }, image, headers) =>
    downloads.run(caller.address, async () => {
      for (let start = 0; start < image.length && !response.destroyed; start += PIECE_BYTES) {
        const piece = await read(caller.address, image, start);
        // Not earlier, so that a failure to read is still answered as one.
        if (start === 0) response.writeHead(200, headers);
        await write(response, piece);
      }
      response.end();
    });
}

/** Settles once the system has taken the bytes, or the connection has closed. */
async function write(response: ServerResponse, bytes: Buffer): Promise<void> {
  const { promise: over, resolve } = Promise.withResolvers<unknown>();
  using _ = setTimeout(() => resolve(response.destroy()), STALL_MS);
  response.once("close", resolve).write(bytes, resolve);
  await over;
  response.off("close", resolve);
}
