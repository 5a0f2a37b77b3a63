/** How much of the change feed a process has seen. Transactions commit out of order, so one number is not enough. */
export interface FeedPosition {
  /** Transaction ids mean nothing in another history: after a restart, a restore or a failover. */
  history: string;
  /** It has seen every transaction up to this one, but for those that are pending. */
  after: number;
  pending: number[];
}

export interface FeedReading extends FeedPosition {
  /** What has changed since the position that was asked from, by statement. */
  tags: string[][] | null;
}

export function hasReached(ours: FeedPosition | undefined, theirs: FeedPosition): boolean {
  if (ours?.history !== theirs.history || ours.after < theirs.after) return false;
  return ours.pending.every((xid) => xid > theirs.after || theirs.pending.includes(xid));
}
