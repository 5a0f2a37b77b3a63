import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createMarkdown } from "@hotboard/text";
import { afterAll, describe, expect, it } from "vitest";
import { shownText } from "./reading.ts";

const DATA = process.env.HOTBOARD_TEST_DATA;
const markdown = createMarkdown({ imageHosts: [] });
afterAll(() => markdown[Symbol.asyncDispose]());

const linesOf = (file) =>
  readFileSync(join(DATA, "korean", file), "utf8")
    .trim()
    .split("\n");
const column = (file, name) => linesOf(file).map((line) => JSON.parse(line)[name]);

/** One list, quote or heading marker at the start of a line may go. */
const withoutMarkers = (text) => text.replaceAll(/^ *(?:[-+*] |\d{1,3}[.)] |#{1,6} |>)/gm, "");

async function losingCharacters(posts) {
  const losing = [];
  for (const post of posts) {
    const typed = withoutMarkers(post).replaceAll(/\s/g, "");
    let kept = 0;
    for (const unit of shownText(await markdown.html(post)).split("")) if (unit === typed[kept]) kept++;
    if (kept < typed.length) losing.push(post);
  }
  return losing;
}

describe.skipIf(!DATA)("real Korean writing", () => {
  it("keeps every character of every review and chat message", async () => {
    const posts = [...column("nsmc-reviews.jsonl", "review"), ...linesOf("ChatbotData.csv")];
    expect(posts.length).toBeGreaterThan(25_000);
    expect(await losingCharacters(posts)).toEqual([]);
  });

  it.each([
    ["petitions", ["06", "07", "08"].map((month) => `petitions_2019-${month}.jsonl`), "content"],
    ["passages of reports", ["autorag-corpus.jsonl"], "text"],
  ])("keeps every character of over 99% of the %s", async (_, files, name) => {
    const posts = files.flatMap((file) => column(file, name));
    const { length } = await losingCharacters(posts);
    expect(length).toBeLessThan(posts.length / 100);
  });
});
