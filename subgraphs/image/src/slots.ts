import { HotboardError, type UserId } from "@hotboard/core";
import pLimit, { type LimitFunction } from "p-limit";

const MOST_MEMBERS = 32;
const MOST_PER_MEMBER = 10;

export type InSlot = <Result>(member: UserId, upload: () => Promise<Result>) => Promise<Result>;

/**
 * An upload holds its bytes in memory until it has been encoded, so a process has only so many slots. A member gets
 * one: their other uploads wait unread, and cannot crowd anyone else out of memory or out of the encoder's queue.
 */
export function createSlots(): InSlot {
  const slots = new Map<UserId, { inTurn: LimitFunction; uploads: number }>();
  return async (member, upload) => {
    const slot = slots.get(member) ?? { inTurn: pLimit(1), uploads: 0 };
    if (slot.uploads === MOST_PER_MEMBER) throw tooMany(`A member may send ${MOST_PER_MEMBER} images at once.`);
    if (slot.uploads === 0 && slots.size === MOST_MEMBERS) {
      throw tooMany(`${MOST_MEMBERS} members are sending images. Try again in a moment.`);
    }
    slots.set(member, slot);
    slot.uploads++;
    try {
      return await slot.inTurn(upload);
    } finally {
      if (--slot.uploads === 0) slots.delete(member);
    }
  };
}

const tooMany = (message: string): HotboardError =>
  new HotboardError("RATE_LIMITED", message, { retryAfterSeconds: 2 });
