import { setTimeout as sleep } from "node:timers/promises";
import { limits } from "@hotboard/core";
import { type Caller, finished, frame, message, OPCODES } from "./caller.ts";
import { addressComment, hotThreads, MANY_BOARDS, newText, repeatedBodies, tinyWebp } from "./inputs.ts";

/** What the caller has on the site. */
export interface Holdings {
  /** Fewer accounts than one address may open in an hour. */
  tokens: string[];
  /** The names of those that wrote the long bodies. */
  authors: string[];
  /** The article with the comments that are full of e-mail addresses. */
  articleId: string;
}

/** `act` is called again and again, `everyMs` after it last ended, in each of `lanes` at once. `n` counts the calls. */
export interface Abuse {
  lanes: number;
  everyMs: number;
  /** It holds memory, so it begins before the others have spent the address's allowance. */
  first?: boolean;
  act(caller: Caller, n: number, holdings: Holdings): Promise<unknown>;
}

export const ADD_COMMENT = "mutation ($input: CreateCommentInput!) { createComment(input: $input) { id } }";

const HOLD_MS = 10_000;
const PINGS = Buffer.concat(
  Array.from({ length: 250 }, () => [message({ type: "ping" }), frame(OPCODES.ping, "")]).flat(),
);
const FILLER = Buffer.alloc(limits.imageBytes);
/** Each second. It is just enough not to be cut off as stalled. */
const TRICKLE_BYTES = 2048;

const turn = <Item>(items: Item[], n: number): Item => items[n % items.length]!;

/** Sizes vary, so that refusing the largest is not enough: something just under each limit is tried too. */
export const ABUSES: Record<string, Abuse> = {
  "Costly subscriptions": {
    lanes: 20,
    everyMs: 500,
    async act(caller, n) {
      const socket = await caller.socket();
      for (let i = 0; i < 5; i++) {
        const query = `subscription ${hotThreads(100 - ((5 * n + i) % 90), n % 2)}`;
        socket?.write(message({ type: "subscribe", id: String(i), payload: { query } }));
      }
      if (socket) await sleep(HOLD_MS);
      socket?.destroy();
    },
  },
  "Costly queries": {
    lanes: 4,
    everyMs: 100,
    act: (caller, n) => finished(caller.graphql(hotThreads(100 - (n % 7), n % 2))),
  },
  "New query texts": { lanes: 4, everyMs: 100, act: (caller, n) => finished(caller.graphql(newText(n))) },
  "Aliases of boards": {
    lanes: 4,
    everyMs: 100,
    act: (caller, n, { tokens }) => finished(caller.graphql(MANY_BOARDS, turn(tokens, n))),
  },
  Pings: {
    lanes: 2,
    everyMs: 500,
    async act(caller) {
      const socket = (await caller.socket())?.resume();
      for (; socket?.writable; await sleep(20)) if (!socket.writableNeedDrain) socket.write(PINGS);
    },
  },
  "Huge unread answers": {
    first: true,
    lanes: 20,
    everyMs: 500,
    async act(caller, n, { authors }) {
      const sent = caller.graphql(repeatedBodies(turn(authors, n), turn([100, 30, 10, 4, 2], n)));
      // A refusal is short, and is read so that the caller can try again.
      sent.on("response", (response) => Number(response.headers["content-length"]) < 10_000 && response.resume());
      using _timer = setTimeout(() => sent.destroy(), HOLD_MS);
      await new Promise((resolve) => sent.on("close", resolve));
    },
  },
  "Comments of e-mail addresses": {
    lanes: 2,
    everyMs: 200,
    async act(caller, n, { tokens, articleId }) {
      await finished(caller.graphql(ADD_COMMENT, turn(tokens, n), { input: { articleId, body: addressComment(n) } }));
      const thread = `{ article(id: "${articleId}") { comments(first: ${20 + (n % 80)}) { nodes { bodyHtml } } } }`;
      await finished(caller.graphql(thread));
    },
  },
  "Tiny WebPs of huge pictures": {
    lanes: 4,
    everyMs: 200,
    act: (caller, n, { tokens }) =>
      finished(
        caller.post("/images", "image/webp", tinyWebp(turn([7000, 5000, 4000, 2000], n)), turn(tokens.slice(32), n)),
      ),
  },
  "Slow uploads": {
    first: true,
    lanes: 32,
    everyMs: 5000,
    async act(caller, n, { tokens }) {
      const sent = caller.open("POST", "/images", {
        authorization: `Bearer ${turn(tokens.slice(0, 32), n)}`,
        "content-type": "image/jpeg",
        "content-length": FILLER.length,
      });
      // Most of it comes at once, so that the server has that to hold while the rest trickles.
      sent.write(FILLER.subarray(0, 0.9 * FILLER.length));
      using _timer = setInterval(() => sent.write(FILLER.subarray(0, TRICKLE_BYTES)), 1000);
      await finished(sent.on("response", () => sent.destroy()));
    },
  },
};
