import { randomBytes } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { badInput, forbidden, HotboardError, limitExceeded, limits, type UserId } from "@hotboard/core";
import { accountGone, lockMembers, type Queryable } from "@hotboard/prisma";
import { requireMember, type Route } from "@hotboard/subgraph-kit";
import getRawBody from "raw-body";
import type { ImageDeps } from "../index.ts";
import { type Picture, reencode } from "../reencode.ts";
import { GRACE } from "../stores/images.ts";

/** Each holds its bytes in memory until it has been encoded. */
const MOST_AT_ONCE = { process: 32, user: 10 };

export function uploadImage(deps: ImageDeps): Route["handle"] {
  const { db, settings, rateLimits } = deps;
  // A refused file costs work too, and the quota does not count it.
  const attempts = rateLimits({ name: "uploads", points: 60, seconds: 60 });
  const uploaders: UserId[] = [];

  return async ({ request, response, caller }) => {
    const owner = requireMember(caller).id;
    await attempts.spend(owner);
    await requireQuota(db, owner, settings.imagesPerDay);
    requireRoom(uploaders, owner);
    uploaders.push(owner);
    try {
      const picture = await reencode(await readBody(request));
      const id = await insertImage(deps, owner, picture);
      const url = `/images/${id}`;
      response.writeHead(201, { "content-type": "application/json", location: url });
      response.end(JSON.stringify({ id, url, width: picture.width, height: picture.height }));
      return true;
    } finally {
      uploaders.splice(uploaders.indexOf(owner), 1);
    }
  };
}

function requireRoom(uploaders: UserId[], owner: UserId): void {
  const { process, user } = MOST_AT_ONCE;
  if (uploaders.length < process && uploaders.filter((id) => id === owner).length < user) return;
  const message = `Too many uploads at once: the limit is ${user} for a member and ${process} in all.`;
  throw new HotboardError("RATE_LIMITED", message, { retryAfterSeconds: 2 });
}

async function requireQuota(db: Queryable, owner: UserId, perDay: number): Promise<void> {
  if (perDay === 0) throw forbidden("This site does not take images.");
  const [full] = await db.query<{ retryAfterSeconds: number }>(
    `SELECT ceil(date_part('epoch', created_at + interval '24 hours' - now())) AS "retryAfterSeconds" FROM image.image
     WHERE owner_id = $1 AND created_at > now() - interval '24 hours' ORDER BY created_at DESC OFFSET $2 LIMIT 1`,
    [owner, perDay - 1],
  );
  if (full) throw new HotboardError("RATE_LIMITED", `A member may upload ${perDay} images in 24 hours.`, full);
}

async function readBody(request: IncomingMessage): Promise<Buffer> {
  try {
    return await getRawBody(request, { limit: limits.imageBytes, length: request.headers["content-length"] });
  } catch (error) {
    if ((error as { type?: string }).type !== "entity.too.large") throw badInput("image", "The upload broke off.");
    throw limitExceeded("image", `An image may have at most ${limits.imageBytes / 2 ** 20} MiB.`);
  }
}

function insertImage({ db, settings }: ImageDeps, owner: UserId, { format, bytes }: Picture): Promise<string> {
  const id = randomBytes(16).toString("hex");
  return db.transaction(async (tx) => {
    if ((await lockMembers(tx, [owner])).size === 0) throw accountGone();
    // One member's uploads take turns here, or several could each take the last place in the quota.
    await tx.query("SELECT pg_advisory_xact_lock(hashtextextended('image.quota ' || $1, 0))", [owner]);
    await requireQuota(tx, owner, settings.imagesPerDay);
    await tx.query(
      `INSERT INTO image.image (id, owner_id, format, bytes, sweep_at) VALUES ($1, $2, $3, $4, now() + ${GRACE})`,
      [id, owner, format, bytes],
    );
    return id;
  });
}
