import { randomBytes } from "node:crypto";
import { forbidden, HotboardError, type UserId, type Viewer } from "@hotboard/core";
import { type Queryable, writeAs } from "@hotboard/prisma";
import { requireMember, type Route, type RouteCall } from "@hotboard/subgraph-kit";
import { createAllowances } from "../allowances.ts";
import type { ImageDeps } from "../context.ts";
import type { Encoder } from "../encoder-process.ts";
import type { Picture } from "../encoder/protocol.ts";
import { KeyedQueue } from "../keyed-queue.ts";
import { mostBytesOf, receive } from "../receive.ts";
import { createSlots, type Uploader } from "../slots.ts";
import { DRAFT_LIFETIME } from "../stores/images.ts";

export function uploadImage(deps: ImageDeps, encoder: Encoder): Route["handle"] {
  const { db, settings, rateLimits } = deps;
  // A refused file costs work too, and the quota does not count it.
  const attempts = rateLimits({ name: "uploads", points: 60, seconds: 60 });
  const allowances = createAllowances(rateLimits);
  const inSlot = createSlots(settings.rateLimitFactor);
  // With one image each in the encoder's queue, addresses take turns.
  const turns = new KeyedQueue(1);

  async function read(uploader: Uploader, call: RouteCall): Promise<Buffer> {
    await allowances.require(uploader);
    const cost = { bytes: 0 };
    return receive(call, cost).finally(() => allowances.charge(uploader, "receivedKib", cost.bytes / 1024));
  }

  async function encode(uploader: Uploader, upload: Buffer): Promise<Picture> {
    await allowances.require(uploader, "encodingMs");
    const cost = { ms: 0 };
    return encoder.reencode(upload, cost).finally(() => allowances.charge(uploader, "encodingMs", cost.ms));
  }

  return async (call) => {
    const { request, response, caller } = call;
    const member = requireMember(caller);
    const owner = member.id;
    const uploader = { member: owner, address: caller.address };
    await attempts.spend(owner);
    await requireQuota(db, owner, settings.imagesPerDay);
    const { id, width, height } = await inSlot(uploader, mostBytesOf(request), async () => {
      const upload = await read(uploader, call);
      const picture = await turns.run(uploader.address, () => encode(uploader, upload));
      await allowances.charge(uploader, "storedKib", picture.bytes.length / 1024);
      return { ...picture, id: await insertImage(deps, member, picture) };
    });
    const url = `/images/${id}`;
    response.writeHead(201, { "content-type": "application/json", location: url });
    response.end(JSON.stringify({ id, url, width, height }));
    return true;
  };
}

async function requireQuota(db: Queryable, owner: UserId, perDay: number): Promise<void> {
  if (perDay === 0) throw forbidden("This site does not take images.", { reason: "UPLOADS_CLOSED" });
  const [full] = await db.query<{ retryAfterSeconds: number }>(
    `SELECT ceil(date_part('epoch', created_at + interval '24 hours' - now())) AS "retryAfterSeconds" FROM image.image
     WHERE owner_id = $1 AND created_at > now() - interval '24 hours' ORDER BY created_at DESC OFFSET $2 LIMIT 1`,
    [owner, perDay - 1],
  );
  if (full)
    throw new HotboardError("RATE_LIMITED", `A member may upload ${perDay} images in 24 hours.`, {
      ...full,
      reason: "TOO_MANY_IMAGES",
      max: perDay,
    });
}

function insertImage({ db, settings }: ImageDeps, member: Viewer, { format, bytes }: Picture): Promise<string> {
  const id = randomBytes(16).toString("hex");
  const owner = member.id;
  return writeAs(db, member, async (tx) => {
    // One member's uploads take turns here, or several could each take the last place in the quota.
    await tx.query("SELECT pg_advisory_xact_lock(hashtextextended('image.quota ' || $1, 0))", [owner]);
    await requireQuota(tx, owner, settings.imagesPerDay);
    await tx.query(
      `INSERT INTO image.image (id, owner_id, format, bytes, sweep_at) VALUES ($1, $2, $3, $4, now() + ${DRAFT_LIFETIME})`,
      [id, owner, format, bytes],
    );
    return id;
  });
}
