import { createHmac } from "node:crypto";
import type { RateLimit, RateLimits } from "@hotboard/redis";

const WINDOW_SECONDS = 900;
/** While an account is being guessed at from many addresses, a try counts as this many. */
const COST_UNDER_SIEGE = 5;

export interface Guesser {
  /** What is being guessed at, whether or not it exists. */
  account: string;
  /** A device or session that has shown before that it knows the account's password. */
  device: string | null;
  /** Whose tries are used when the device has none. Null refuses the try then. */
  address: string | null;
}

/** Runs `check` if the limits allow another try at the password. `trusted` says that the try was the device's own. */
export type Guess = (guesser: Guesser, check: (trusted: boolean) => Promise<boolean>) => Promise<boolean>;

/**
 * Every refusal depends on what the caller's own device, or else their address, has done, so a stranger cannot lock
 * the owner out. Wrong passwords from all addresses together only shrink the share that each gets, from ten to two.
 */
export function limitGuessing(rateLimits: RateLimits, secret: string): Guess {
  const fromDevice = rateLimits({ name: "wrong passwords from this device", points: 10, seconds: WINDOW_SECONDS });
  const fromAddress = rateLimits({ name: "wrong passwords", points: 50, seconds: WINDOW_SECONDS });
  const fromAddressAtAccount = rateLimits({ name: "tries at this password", points: 10, seconds: WINDOW_SECONDS });
  const atAccount = rateLimits({ name: "tries from everywhere", points: 30, seconds: WINDOW_SECONDS });
  // These count right passwords too, since each costs a hash.
  const devicesAttempts = rateLimits({ name: "sign-in attempts from this account's devices", points: 60, seconds: 60 });
  const addressAttempts = rateLimits({ name: "sign-in attempts from this address", points: 60, seconds: 60 });

  // Hashed, because people type passwords into the name field.
  const keyOf = (subject: string): string => createHmac("sha256", secret).update(subject).digest("base64url");

  return async ({ account, device, address }, check) => {
    const refunds: (() => Promise<void>)[] = [];
    async function spend(limit: RateLimit, subject: string, points = 1): Promise<void> {
      await limit.spend(keyOf(subject), points);
      refunds.push(() => limit.refund(keyOf(subject), points));
    }

    async function spendAsDevice(name: string): Promise<true> {
      await spend(fromDevice, name);
      await devicesAttempts.spend(keyOf(account));
      return true;
    }

    async function spendAsAddress(refusal?: unknown): Promise<false> {
      if (address === null) throw refusal;
      await addressAttempts.spend(address);
      await spend(fromAddress, address);
      const pair = `${address} ${account}`;
      await spend(fromAddressAtAccount, pair);
      await spend(atAccount, account).catch(() => spend(fromAddressAtAccount, pair, COST_UNDER_SIEGE - 1));
      return false;
    }

    // Paid in advance, or a burst would all be checked before the first of it was counted.
    let wrong = false;
    try {
      const trusted = await (device === null ? spendAsAddress() : spendAsDevice(device).catch(spendAsAddress));
      wrong = !(await check(trusted));
      return !wrong;
    } finally {
      if (!wrong) await Promise.all(refunds.map((refund) => refund()));
    }
  };
}
