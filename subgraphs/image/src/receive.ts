import type { IncomingMessage } from "node:http";
import { badInput, limitExceeded, limits } from "@hotboard/core";
import type { RouteCall } from "@hotboard/subgraph-kit";
import getRawBody from "raw-body";

/** Less than the poorest mobile connection manages. */
const SLOWEST = { kibibytes: 16, seconds: 10 };

export const mostBytesOf = ({ headers }: IncomingMessage): number =>
  Number(headers["content-length"] ?? limits.imageBytes);

/** Reads an upload's bytes, counting them in `cost`. One that stalls or trickles is refused, so that it gives up its slot. */
export async function receive({ request, response }: RouteCall, cost: { bytes: number }): Promise<Buffer> {
  const { promise: stalled, reject } = Promise.withResolvers<never>();
  let earlier = 0;
  request.on("data", (chunk: Buffer) => (cost.bytes += chunk.length));
  const watch = setInterval(() => {
    if (cost.bytes - earlier < SLOWEST.kibibytes * 1024) {
      // Closing is what frees the bytes that have come.
      response.setHeader("connection", "close");
      reject(
        limitExceeded("image", `An upload must bring ${SLOWEST.kibibytes} KiB in every ${SLOWEST.seconds} s.`, {
          reason: "UPLOAD_INTERRUPTED",
        }),
      );
    }
    earlier = cost.bytes;
  }, SLOWEST.seconds * 1000);
  try {
    return await Promise.race([readWhole(request), stalled]);
  } finally {
    clearInterval(watch);
    // The rest of a refused body is discarded, or its connection would hang until it timed out.
    request.resume();
  }
}

async function readWhole(request: IncomingMessage): Promise<Buffer> {
  try {
    return await getRawBody(request, { limit: limits.imageBytes, length: request.headers["content-length"] });
  } catch (error) {
    if ((error as { type?: string }).type !== "entity.too.large")
      throw badInput("image", "The upload broke off.", { reason: "UPLOAD_INTERRUPTED" });
    throw limitExceeded("image", `An image may have at most ${limits.imageBytes / 2 ** 20} MiB.`, {
      reason: "IMAGE_TOO_LARGE",
      max: limits.imageBytes,
    });
  }
}
