import { HotboardError, type UserId } from "@hotboard/core";
import { KeyedQueue } from "./keyed-queue.ts";

const SLOTS = 32;
/** An address's share of them, which holds at most 16 MiB. */
const SLOTS_PER_ADDRESS = { large: 1, small: 3 };
const MOST_SMALL_BYTES = 2 * 2 ** 20;
/** Being read or waiting. */
const MOST_UPLOADS = { perMember: 10, perAddress: 60 };

export interface Uploader {
  member: UserId;
  address: string;
}

export type InSlot = <Result>(uploader: Uploader, bytes: number, upload: () => Promise<Result>) => Promise<Result>;

/**
 * An upload holds its bytes in memory until it has been encoded, so a process has only so many slots. A member gets
 * one and an address a few, times `factor`. Their other uploads wait unread, and cannot crowd anyone else out.
 */
export function createSlots(factor: number): InSlot {
  const ofMember = new KeyedQueue(1);
  const ofAddress = new KeyedQueue(Infinity);
  const large = new KeyedQueue(SLOTS_PER_ADDRESS.large * factor);
  const small = new KeyedQueue(SLOTS_PER_ADDRESS.small * factor);
  const { perMember } = MOST_UPLOADS;
  const perAddress = MOST_UPLOADS.perAddress * factor;
  let taken = 0;

  async function take<Result>(upload: () => Promise<Result>): Promise<Result> {
    if (taken === SLOTS) throw tooMany(`${SLOTS} members are sending images. Try again in a moment.`);
    taken++;
    return upload().finally(() => taken--);
  }

  return async ({ member, address }, bytes, upload) => {
    if (ofMember.sizeOf(member) === perMember) throw tooMany(`A member may send ${perMember} images at once.`);
    if (ofAddress.sizeOf(address) === perAddress) throw tooMany(`An address may send ${perAddress} images at once.`);
    const share = bytes <= MOST_SMALL_BYTES ? small : large;
    return ofAddress.run(address, () => ofMember.run(member, () => share.run(address, () => take(upload))));
  };
}

const tooMany = (message: string): HotboardError =>
  new HotboardError("RATE_LIMITED", message, { retryAfterSeconds: 2 });
