import { createHmac } from "node:crypto";
import type { RateLimit, RateLimits } from "@hotboard/redis";

const WINDOW_SECONDS = 900;
/** While an account is being guessed at from many addresses, a try counts as this many. */
const COST_UNDER_SIEGE = 5;

/** Runs `check` if the limits allow another try at this account's password. Only a wrong one counts. */
export type Guess = (account: string, address: string, check: () => Promise<boolean>) => Promise<boolean>;

/**
 * Every refusal depends on what the caller's own address has done, so a stranger cannot lock the owner out.
 * Wrong passwords from all addresses together only shrink the share that each address gets, from ten to two.
 */
export function limitGuessing(rateLimits: RateLimits, secret: string): Guess {
  const fromAddress = rateLimits({ name: "wrong passwords", points: 50, seconds: WINDOW_SECONDS });
  const fromAddressAtAccount = rateLimits({ name: "tries at this password", points: 10, seconds: WINDOW_SECONDS });
  const atAccount = rateLimits({ name: "tries from everywhere", points: 30, seconds: WINDOW_SECONDS });

  return async (account, address, check) => {
    const refunds: (() => Promise<void>)[] = [];
    async function spend(limit: RateLimit, subject: string, points = 1): Promise<void> {
      // Hashed, because people type passwords into the name field.
      const key = createHmac("sha256", secret).update(subject).digest("base64url");
      await limit.spend(key, points);
      refunds.push(() => limit.refund(key, points));
    }

    // Paid in advance, or a burst would all be checked before the first of it was counted.
    let wrong = false;
    try {
      await spend(fromAddress, address);
      const pair = `${address} ${account}`;
      await spend(fromAddressAtAccount, pair);
      await spend(atAccount, account).catch(() => spend(fromAddressAtAccount, pair, COST_UNDER_SIEGE - 1));
      wrong = !(await check());
      return !wrong;
    } finally {
      if (!wrong) await Promise.all(refunds.map((refund) => refund()));
    }
  };
}
