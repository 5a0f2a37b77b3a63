import { expect, it } from "vitest";
import { useSite } from "../support/site.ts";

const site = useSite({ workers: false });

const EDIT = `mutation ($id: ID!, $body: String!, $expectedBody: String) {
  updateComment(id: $id, body: $body, expectedBody: $expectedBody) { body }
}`;

it("lets one of two edits from the same text through, and any edit that expects none", async () => {
  const author = await site.member();
  const id = await author.comment(await author.post(), { body: "Original" });
  const results = await Promise.all(
    ["A", "B"].map((body) => author.send(EDIT, { id, body, expectedBody: "Original" })),
  );
  expect(results.flatMap(({ errors = [] }) => errors.map(({ extensions }) => extensions))).toEqual([
    { code: "CONFLICT", field: "expectedBody", reason: "EDITED_ELSEWHERE" },
  ]);
  const winner = results.find(({ errors }) => !errors).data.updateComment;
  expect(await author.run(`{ comment(id: "${id}") { body } }`)).toEqual({ comment: winner });

  expect(await author.failure(EDIT, { id, body: "C", expectedBody: "\0" })).toMatchObject({ code: "BAD_USER_INPUT" });
  expect(await author.run(EDIT, { id, body: "C" })).toEqual({ updateComment: { body: "C" } });
});
