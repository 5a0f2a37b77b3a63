import { beforeAll, expect, it } from "vitest";
import { useSite } from "../support/site.ts";
import { BAN, DELETE_ACCOUNT, ME, outcome, SET_ROLE, UNBAN, UPDATE_PROFILE } from "./operations.ts";

const site = useSite({ workers: false });
let other;
beforeAll(async () => void (other = await site.addGateway()));

const USERS = `query ($namePrefix: String, $role: Role, $banned: Boolean, $first: Int! = 30, $after: String) {
  users(namePrefix: $namePrefix, role: $role, banned: $banned, first: $first, after: $after) {
    nodes { name } pageInfo { hasNextPage endCursor }
  }
}`;

const write = (client) => outcome(client.at(other), UPDATE_PROFILE, { bio: "hello" });

/** Leaves the site with exactly this many admins. */
async function onlyAdmins(count) {
  await site.db.query("UPDATE account.user SET role = 'MEMBER' WHERE role = 'ADMIN'");
  return Promise.all(Array.from({ length: count }, () => site.member({ role: "ADMIN" })));
}

it("applies a ban, its lifting and a role change on the next request at another gateway, and audits each", async () => {
  const [admin, member] = [await site.member({ role: "ADMIN" }), await site.member()];
  const { id } = member;
  expect(await write(member)).toBe("OK");
  expect(await admin.run(BAN, { id })).toEqual({ banUser: { ban: { until: null, reason: "spam" } } });
  expect(await write(member)).toBe("FORBIDDEN");
  expect((await member.at(other).run(ME)).me.user.ban).toEqual({ until: null, reason: "spam" });
  await admin.run(UNBAN, { id });
  await admin.run(UNBAN, { id });
  expect(await write(member)).toBe("OK");

  await admin.run(SET_ROLE, { id, role: "MODERATOR" });
  expect(await outcome(member.at(other), USERS)).toBe("OK");
  await admin.run(SET_ROLE, { id, role: "MEMBER" });
  expect(await outcome(member.at(other), USERS)).toBe("FORBIDDEN");

  const audit = "SELECT action, reason FROM core.audit_entry WHERE target_id = $1 AND actor_id = $2 ORDER BY id";
  expect(await site.db.query(audit, [id, admin.id])).toEqual([
    { action: "BAN", reason: "spam" },
    { action: "UNBAN", reason: null },
    { action: "SET_ROLE", reason: "MEMBER → MODERATOR" },
    { action: "SET_ROLE", reason: "MODERATOR → MEMBER" },
  ]);
});

it("lets a ban run out with no further action", async () => {
  const [moderator, member] = [await site.member({ role: "MODERATOR" }), await site.member()];
  await moderator.run(BAN, { id: member.id, until: new Date(Date.now() + 2500).toISOString() });
  expect(await write(member)).toBe("FORBIDDEN");
  await expect.poll(() => write(member), { interval: 200 }).toBe("OK");
  expect((await member.run(ME)).me.user.ban).toBeNull();
});

it.each(["2001-01-01T00:00:00Z", "9999-12-31T23:59:59-12:00", "tomorrow"])("refuses a ban until %s", async (until) => {
  const [moderator, { id }] = [await site.member({ role: "MODERATOR" }), await site.member()];
  expect(await moderator.failure(BAN, { id, until })).toMatchObject({ code: "BAD_USER_INPUT", field: "until" });
});

it("keeps a moderator from acting on an admin, and a banned one from acting at all", async () => {
  const [admin, second] = await onlyAdmins(2);
  const moderator = await site.member({ role: "MODERATOR" });
  expect(await outcome(moderator, BAN, { id: second.id })).toBe("FORBIDDEN");
  await admin.run(BAN, { id: second.id });
  expect(await outcome(moderator, UNBAN, { id: second.id })).toBe("FORBIDDEN");

  await admin.run(BAN, { id: moderator.id });
  expect(await outcome(moderator, UNBAN, { id: moderator.id })).toBe("FORBIDDEN");
  expect(await moderator.run(`{ user(name: "${second.name}") { ban { reason } } }`)).toEqual({ user: { ban: null } });
});

it("keeps the last admin, not counting a banned one", async () => {
  const [admin, banned] = await onlyAdmins(2);
  await admin.run(BAN, { id: banned.id });
  const last = { code: "FORBIDDEN", message: expect.stringContaining("last admin") };
  expect(await admin.failure(SET_ROLE, { id: admin.id, role: "MEMBER" })).toMatchObject(last);
  expect(await admin.failure(DELETE_ACCOUNT)).toMatchObject(last);
  expect(await outcome(admin, BAN, { id: admin.id })).toBe("FORBIDDEN");
  expect(await outcome(banned, DELETE_ACCOUNT)).toBe("OK");
});

const WAYS_OUT = {
  ban: (admin, peer) => outcome(peer, BAN, { id: admin.id }),
  demotion: (admin) => outcome(admin, SET_ROLE, { id: admin.id, role: "MODERATOR" }),
  deletion: (admin) => outcome(admin, DELETE_ACCOUNT),
};

/** A write that has waited 5 s for a lock is turned away unwritten, and a slow machine may hold the lock that long. */
async function untilAnswered(write) {
  const code = await write();
  return code === "UNAVAILABLE" ? untilAnswered(write) : code;
}

const RACES = Object.keys(WAYS_OUT).flatMap((one, i, ways) => ways.slice(i).map((two) => [one, two]));

it.each(RACES)("keeps one of the last two admins when a %s races a %s", async (one, two) => {
  const [a, b] = await onlyAdmins(2);
  let race;
  // Every such change writes to the change feed, so locking that lets both get as far as they can first.
  await site.db.transaction(async (tx) => {
    await tx.query("LOCK core.change_feed IN SHARE MODE");
    race = Promise.all([() => WAYS_OUT[one](a, b), () => WAYS_OUT[two](b.at(other), a.at(other))].map(untilAnswered));
    const waiting = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
    // A ban and its rival need the same account, so whichever is second waits outside PostgreSQL.
    await expect.poll(async () => (await site.db.query(waiting)).length).toBeGreaterThanOrEqual(one === "ban" ? 1 : 2);
  });
  // An admin whose deletion came first is no longer there to be refused a ban.
  const refusals = one === "ban" && two === "deletion" ? ["FORBIDDEN", "UNAUTHENTICATED"] : ["FORBIDDEN"];
  const outcomes = await race;
  expect(outcomes.filter((code) => code !== "OK")).toEqual([expect.toBeOneOf(refusals)]);
  expect(await site.db.query("SELECT FROM account.user WHERE role = 'ADMIN' AND ban_reason IS NULL")).toHaveLength(1);
});

it("lists users newest first, by prefix, role and ban", async () => {
  const moderator = await site.member({ name: "List_mod", role: "MODERATOR" });
  await site.member({ name: "list_one" });
  await site.member({ name: "listless" });
  await moderator.run(BAN, { id: (await site.member({ name: "LIST_two" })).id });
  const list = async (filter) => (await moderator.run(USERS, { namePrefix: "list_", ...filter })).users;
  const names = async (filter) => (await list(filter)).nodes.map(({ name }) => name);

  expect(await names({})).toEqual(["LIST_two", "list_one", "List_mod"]);
  expect(await names({ role: "MODERATOR" })).toEqual(["List_mod"]);
  expect(await names({ banned: true })).toEqual(["LIST_two"]);
  expect(await names({ banned: false, role: "MEMBER" })).toEqual(["list_one"]);
  expect(await names({ namePrefix: "%" })).toEqual([]);
  expect(await names({ after: (await list({ first: 2 })).pageInfo.endCursor })).toEqual(["List_mod"]);
});
