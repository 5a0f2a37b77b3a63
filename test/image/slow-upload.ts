import { request } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** Sends a picture's first bytes, and the rest when told to. */
export function beginUpload(member, png) {
  const headers = { ...member.headers, authorization: `Bearer ${member.token}`, "content-length": png.length };
  const sending = request(`${member.url}/images`, { method: "POST", headers, agent: false });
  const slow = { answer: undefined, finish: () => sending.end(png.subarray(10)), abort: () => sending.destroy() };
  sending.on("response", async (response) => (slow.answer = await json(response))).on("error", () => {});
  sending.write(png.subarray(0, 10));
  onTestFinished(slow.abort);
  return slow;
}

export const outcomesOf = (uploads) =>
  uploads.flatMap(({ answer }) => (answer ? (answer.errors?.[0].extensions.code ?? "OK") : []));
