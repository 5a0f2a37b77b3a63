/** The other processes of one `hotboard start`, which serve the same port. What they report is milliseconds old. */
export interface Siblings {
  /** Whether one of them has opened the port already. */
  readonly havePort: boolean;
  /** Points that each key has spent in its window, in all processes. */
  spending(name: string, limit: number, seconds: number): SharedSpending;
  /** Things that each key holds open. Those of a process that dies are given back. */
  holdings(name: string, limit: number): SharedHoldings;
}

export interface SharedSpending {
  /** Returns 0, or if the points are refused, the milliseconds that are left of the window. */
  spend(key: string, points: number): number;
  refund(key: string, points: number): void;
}

export interface SharedHoldings {
  /** How many the other processes hold. */
  elsewhere(key: string): number;
  /** Says how many this process holds. */
  report(key: string, held: number): void;
}
