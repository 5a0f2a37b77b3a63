import { hash } from "node:crypto";
import { now } from "@hotboard/core";
import { Feed, PUSH_EVERY_MS, RETRY_MS, type Subscriber } from "./feed.ts";

/** Sends the current result, and sends it again whenever it differs. */
export class StateFeed extends Feed {
  protected async round(audience: Subscriber[]): Promise<number> {
    const reading = await this.read(this.twin, audience);
    if (!reading) return RETRY_MS;
    if (this.endedBy(reading, audience)) return PUSH_EVERY_MS;
    const { result, errors, failed } = reading;

    // When the whole result is unavailable, only those who have had nothing yet are told: the others keep what they have.
    const recipients = failed ? audience.filter(({ position }) => position === undefined) : audience;
    const startedAt = now();
    await this.deliver(recipients, [result], hash("sha256", result, "base64"));

    if (errors || this.isOutdated()) this.wake();
    // A large audience is pushed to less often, so that it takes at most a third of the process.
    return errors ? RETRY_MS : Math.max(PUSH_EVERY_MS, 2 * (now() - startedAt));
  }
}
