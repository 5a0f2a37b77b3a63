import { hash } from "node:crypto";
import type { Stamp } from "@hotboard/cache";
import { Feed, RETRY_MS, type Subscriber } from "./feed.ts";

const PUSH_EVERY_MS = 250;

/** Sends the current result, and sends it again whenever it differs. */
export class StateFeed extends Feed {
  #stamp: Stamp | undefined;

  override isOutdated(): boolean {
    return this.#stamp !== undefined && !this.deps.changes.isCurrent(this.#stamp);
  }

  protected async round(audience: Subscriber[]): Promise<number> {
    const { responseKey } = this.twin;
    const reading = await this.read(this.twin, audience);
    const { data, errors, stamp } = reading;
    if (this.endedBy(reading, responseKey, audience)) return PUSH_EVERY_MS;
    this.#stamp = stamp;

    // When the whole result is unavailable, only those who have had nothing yet are told: the others keep what they have.
    const unavailable = errors && data?.[responseKey] == null;
    const recipients = unavailable ? audience.filter(({ position }) => position === undefined) : audience;
    const result = Buffer.from(JSON.stringify({ data: data ?? { [responseKey]: null }, errors }));
    await this.deliver(recipients, [result], hash("sha256", result, "base64"));

    if (errors || this.isOutdated()) this.wake();
    return errors ? RETRY_MS : PUSH_EVERY_MS;
  }
}
