import * as fc from "fast-check";
import {
  getNamedType,
  getNullableType,
  isRequiredArgument,
  isEnumType,
  isInputObjectType,
  isListType,
  isNonNullType,
} from "graphql";
import { expect, it } from "vitest";
import { useSite } from "../support/site.ts";
import { subscribe } from "../support/socket.ts";
import { PASSWORD } from "./operations.ts";
import { fields, selectionOf } from "./served-schema.ts";
import { createWorld } from "./world.ts";

const site = useSite();

const SEED = 6;
const RUNS = Number(process.env.HOTBOARD_TEST_RUNS ?? 30);
const ROOTS = ["Query", "Mutation", "Subscription"];
const EXPECTED_CODES = ["BAD_USER_INPUT", "UNAUTHENTICATED", "FORBIDDEN", "NOT_FOUND", "CONFLICT", "LIMIT_EXCEEDED"];

const AWKWARD_TEXT = [
  "",
  " ",
  "\0",
  "\uD800",
  "\u3164",
  "\n",
  "ㅋㅋ",
  "🎉",
  "ﷺ".repeat(30),
  "가".repeat(301),
  "x".repeat(5000),
  "'",
  '"',
  "\\",
  "%",
  "_",
  "$1",
  "{}",
  "a & !b:*",
  '-"',
  "-a",
  "__proto__",
  "constructor",
  "[a](<b",
  "//",
  "%zz",
];
const AWKWARD_IDS = ["0", "1", "-1", "01", "1e3", "9223372036854775807", "9223372036854775808", 7];
const SCALARS = {
  Boolean: fc.boolean(),
  Int: fc.oneof(fc.constantFrom(1, 2, 30), fc.constantFrom(0, -1, 100, 101, 2 ** 31 - 1, -(2 ** 31)), fc.integer()),
  Date: fc.constantFrom(
    "2024-02-29",
    "2023-02-29",
    "0000-01-01",
    "0001-01-01",
    "1969-12-31",
    "9999-12-31",
    "",
    5,
    { toString: 1 },
    [],
  ),
  DateTime: fc.constantFrom(
    "2999-01-01T00:00:00+09:00",
    "9999-12-31T23:59:59-23:59",
    "0001-01-01T00:00:00Z",
    "2999-06-30T23:59:60Z",
    "now",
    5,
    {},
    [],
  ),
};

/** Real values often enough to get past the first check, with anything else mixed in. */
function valuesOf(type, name, world) {
  if (!isNonNullType(type)) return fc.oneof(fc.constantFrom(null, undefined), presentValuesOf(type, name, world));
  return presentValuesOf(type.ofType, name, world);
}

function presentValuesOf(type, name, world) {
  if (isListType(type)) return fc.array(valuesOf(type.ofType, name, world), { maxLength: 3 });
  if (isEnumType(type)) return fc.constantFrom(...type.getValues().map((value) => value.name));
  if (isInputObjectType(type)) return recordOf(Object.values(type.getFields()), world);
  if (type.name in SCALARS) return SCALARS[type.name];
  const text = fc.oneof(fc.constantFrom(...AWKWARD_TEXT), fc.string({ unit: "binary" }));
  if (type.name === "ID") {
    const ids = fc.constantFrom(world.articleId, world.commentId, world.other.id);
    return fc.oneof({ arbitrary: ids, weight: 4 }, fc.constantFrom(...AWKWARD_IDS), text);
  }
  if (name === "current") return fc.oneof(fc.constant(PASSWORD), text);
  if (name === "after" || name === "before") return fc.oneof(cursorsLike(world.cursors), text);
  return fc.oneof(fc.constant(name === "board" || name === "slug" ? world.board : world.other.name), text);
}

const recordOf = (inputs, world) =>
  fc.record(Object.fromEntries(inputs.map(({ name, type }) => [name, valuesOf(type, name, world)])));

/** A cursor that the site gave out, as it is or with another position in it. */
function cursorsLike(cursors) {
  return fc
    .tuple(fc.constantFrom(...cursors), fc.constantFrom(null, ...AWKWARD_IDS, "9".repeat(400), "\0"))
    .map(([cursor, position]) => {
      if (position === null) return cursor;
      return Buffer.from(
        Buffer.from(cursor, "base64url")
          .toString()
          .replace(/[^:]*$/, position),
      ).toString("base64url");
    });
}

/** Wraps the selection of a field that is not a root's in a way to reach its parent. */
const WAYS_TO = {
  Article: ({ articleId }) => `article(id: "${articleId}")`,
  Comment: ({ commentId }) => `comment(id: "${commentId}")`,
  User: ({ author }) => `user(name: "${author.name}")`,
  Viewer: () => "me",
};

/** One text for all of a field's inputs, so that later runs take the compiled path. */
function operationFor({ parent, name, args, type }, world) {
  const list = (format) => `(${args.map(format).join(", ")})`;
  const call = `${name}${list((arg) => `${arg.name}: $${arg.name}`)} ${selectionOf(type, 2, (field) => field.args.length === 0)}`;
  const variables = list((arg) => `$${arg.name}: ${isRequiredArgument(arg) ? arg.type : getNullableType(arg.type)}`);
  if (ROOTS.includes(parent)) return `${parent.toLowerCase()} ${variables} { ${call} }`;
  return `query ${variables} { ${WAYS_TO[parent](world)} { ${call} } }`;
}

async function errorsOf(client, query, variables) {
  if (!query.startsWith("subscription")) return (await client.send(query, variables)).errors ?? [];
  await using live = subscribe(client, query, variables);
  await expect
    .poll(() => live.results[0] ?? live.failure ?? live.closed ?? (live.completed || undefined), { interval: 2 })
    .toBeDefined();
  if (live.closed) return [{ extensions: live.closed }];
  return live.failure ? [{ ...live.failure, extensions: live.failure }] : (live.results[0]?.errors ?? []);
}

// A stream that accepts its input says nothing until there is a change; its query twin takes the same arguments.
const tested = fields.filter(({ args, path }) => args.length > 0 && path !== "Subscription.commentChanged");

it.each(tested.map((field) => [field.path, field]))(
  "answers any input to %s with data or an error that the caller can act on",
  async (_, field) => {
    const world = await createWorld(site);
    await world.report();
    await world.notify();
    await world.author.like(world.articleId);
    if (/changePassword|deleteAccount/.test(field.name)) await world.givePassword(world.author);
    // The author is an admin too, so that no guard stands between an input and the code behind it.
    await world.admin.run(`mutation { setRole(userId: "${world.author.id}", role: ADMIN) { id } }`);
    const { commentCursor } = await world.guest.run(`{ commentCursor(articleId: "${world.articleId}") }`);
    world.cursors = [commentCursor, ...(await cursorsOf(field, world))];

    const property = fc.asyncProperty(recordOf(field.args, world), async (values) => {
      const query = operationFor(field, world);
      const errors = await errorsOf(world.author, query, values);
      expect(errors.filter(({ extensions }) => !EXPECTED_CODES.includes(extensions.code))).toEqual([]);
    });
    await fc.assert(property, { seed: SEED, numRuns: RUNS, endOnFailure: true });
  },
);

async function cursorsOf(field, world) {
  if (!getNamedType(field.type).getFields?.().pageInfo) return [];
  const values = { query: "title" };
  const result = await world.author.run(operationFor(field, world), values);
  return [...JSON.stringify(result).matchAll(/"endCursor":"([^"]+)"/g)].map(([, cursor]) => cursor);
}
