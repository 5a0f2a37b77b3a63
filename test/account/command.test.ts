import { expect, it } from "vitest";
import { runHotboard } from "../support/process.ts";
import { useSite } from "../support/site.ts";
import { ME, outcome, PASSWORD, signIn } from "./operations.ts";

const site = useSite({ workers: false });
const user = (args, input = "") => runHotboard(["user", ...args], site.env, { input });

it("adds an admin, replaces a password and sets a role beside a running server", async () => {
  const added = await user(["add", "관리자", "--role", "admin", "--password-stdin"], `${PASSWORD}\n`);
  expect(added).toEqual({ code: 0, stdout: "Added the admin 관리자.\n", stderr: "" });
  const admin = await signIn(site, "관리자");
  expect((await admin.run(ME)).me.user.role).toBe("ADMIN");

  await user(["password", "관리자", "--password-stdin"], " spaces count ");
  expect(await outcome(admin, ME)).toBe("UNAUTHENTICATED");
  expect((await signIn(site, "관리자", " spaces count ")).id).toBe(admin.id);

  const member = await site.member();
  await member.run(ME);
  await user(["role", member.name, "moderator"]);
  expect((await member.run(ME)).me.user.role).toBe("MODERATOR");
});

it.each([
  [["add", "someone"], "There is no terminal to ask for a password at. Use --password-stdin."],
  [["role", "nobody", "admin"], 'There is no user named "nobody".'],
])("says in one line why %j fails", async (args, message) => {
  expect(await user(args)).toEqual({ code: 1, stdout: "", stderr: `hotboard: ${message}\n` });
});
