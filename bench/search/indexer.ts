import { openHotboard } from "@hotboard/cli";
import { readSettings } from "@hotboard/core";
import { millisecondsOf } from "../report.ts";

// The search domain's part of `hotboard rebuild`, in a process of its own so that its memory can be told.
await using hotboard = await openHotboard(readSettings(process.env));
const { rebuild } = hotboard.domains.all.find(({ name }) => name === "search")!;
const ms = await millisecondsOf(() => rebuild!(() => {}));
console.log(JSON.stringify({ seconds: ms / 1000, peakMegabytes: process.resourceUsage().maxRSS / 1024 }));
