// Preloaded into each part: its wall clock runs behind by the milliseconds in a file.
import { readFileSync } from "node:fs";

let behindMs = 0;
const read = () => (behindMs = Number(readFileSync(process.env.CHAOS_CLOCK_FILE, "utf8")) || behindMs);
read();
setInterval(read, 200).unref();

const RealDate = Date;
const realNow = Date.now;
RealDate.now = () => realNow() - behindMs;
globalThis.Date = new Proxy(RealDate, {
  construct: (target, args, derived) => Reflect.construct(target, args.length > 0 ? args : [RealDate.now()], derived),
});
