import { setTimeout as sleep } from "node:timers/promises";
import { Random } from "../../bench/random.ts";
import { Client } from "../support/client.ts";
import { beginRead } from "./freshness.ts";

const LANES = 16;
const MEMBERS_PER_LANE = 3;
const POPULAR = 20;
const PAUSE_MS = 50;
/** Longer than all of the product's timeouts in a row. */
const PATIENCE_MS = 90_000;

const POST = "mutation ($input: CreateArticleInput!) { done: createArticle(input: $input) { id } }";
const COMMENT = "mutation ($input: CreateCommentInput!) { done: createComment(input: $input) { id } }";
const LIKE = "mutation ($id: ID!, $liked: Boolean!) { done: setArticleLike(id: $id, liked: $liked) { id } }";
const VIEW = "mutation ($id: ID!) { done: recordView(articleId: $id) { counted } }";
const EDIT = "mutation ($id: ID!, $input: UpdateArticleInput!) { done: updateArticle(id: $id, input: $input) { id } }";
const READ =
  "query ($id: ID!) { done: article(id: $id) { id title likeCount commentCount viewCount author { name } } }";
const LISTS = `{
  done: articles { nodes { id title likeCount commentCount } }
  hotArticles { points article { id title likeCount commentCount } }
}`;

/** Members who post, comment, like, view, edit and read, and who note everything that was acknowledged. */
export async function createWorkload({ hotboard, gateways }, seed, findings) {
  /** The record: each article's title, author, comments, likers and views. */
  const articles = [];
  const tally = { acknowledged: 0, retried: 0, readsChecked: 0 };
  let serial = 0;

  /**
   * One attempt. Without `done`, nobody knows whether it took effect.
   * A member starts at one gateway, so that a gateway that hangs holds up only half of them; each retry moves on.
   */
  async function attempt(who, query, variables, retries = 0) {
    const urls = gateways.flatMap(({ url }) => url ?? []);
    if (urls.length === 0) return {};
    try {
      const response = await new Client(urls[(who.lane + retries) % urls.length], who).fetch("/graphql", {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify({ query, variables }),
        signal: AbortSignal.timeout(PATIENCE_MS),
      });
      const { data, errors = [] } = await response.json();
      const codes = errors.map(({ extensions }) => extensions?.code);
      const odd = errors.find((_, i) => codes[i] !== "UNAVAILABLE" && !(query === EDIT && codes[i] === "CONFLICT"));
      if (odd) findings.add(`${/done: (\w+)/.exec(query)[1]} answered ${odd.extensions?.code}: ${odd.message}`);
      return { data, done: data?.done, conflict: codes.includes("CONFLICT") };
    } catch (error) {
      if (error.name === "TimeoutError") findings.add(`a request had no answer in ${PATIENCE_MS / 1000} s`);
      return {};
    }
  }

  /** Sends a write again until it is acknowledged, as a careful client would. */
  async function insist(who, query, variables) {
    const deadline = performance.now() + 2 * PATIENCE_MS;
    for (let attempts = 1; performance.now() < deadline; attempts++) {
      const { done, conflict } = await attempt(who, query, variables, attempts - 1);
      // An edit conflicts only with its own earlier attempt.
      if (done || conflict) {
        tally.acknowledged++;
        if (attempts > 1) tally.retried++;
        return { id: done?.id, attempts };
      }
      await sleep(150);
    }
    throw new Error(`A write was never acknowledged: ${query}`);
  }

  async function post(author) {
    const title = `Article ${++serial}`;
    const input = { board: "general", title, body: "본문", idempotencyKey: title };
    const { id } = await insist(author, POST, { input });
    const likes = { likers: new Set(), unsettled: new Set(), likeEndedAt: new Map() };
    const article = { id, title, version: 1, author, comments: new Map(), ...likes, views: [], doubtfulViews: 0 };
    articles.push(article);
    return article;
  }

  async function comment(author, article) {
    const body = `Comment ${++serial}`;
    const { id } = await insist(author, COMMENT, { input: { articleId: article.id, body, idempotencyKey: body } });
    article.comments.set(id, { body, author });
  }

  async function toggleLike(member, { id, likers, unsettled, likeEndedAt }) {
    // An attempt that got no answer may still be on its way, and would undo a later change of mind.
    if (unsettled.has(member)) return;
    const liked = !likers.has(member);
    likeEndedAt.set(member, Infinity);
    if ((await insist(member, LIKE, { id, liked })).attempts > 1) unsettled.add(member);
    likeEndedAt.set(member, performance.now());
    likers[liked ? "add" : "delete"](member);
  }

  /** Each view comes from a new address, and is sent once. */
  async function view({ lane }, article) {
    const address = `2001:db8:${(++serial >> 16).toString(16)}:${(serial & 0xffff).toString(16)}::1`;
    const { done } = await attempt({ lane, headers: { "x-forwarded-for": address } }, VIEW, { id: article.id });
    if (done?.counted) article.views.push(performance.now());
    else article.doubtfulViews++;
  }

  async function read(who, query, variables) {
    const staleIn = beginRead(articles);
    const { data } = await attempt(who, query, variables);
    if (!data) return;
    tally.readsChecked++;
    for (const finding of staleIn(data)) findings.add(finding);
  }

  async function editAndRead(article) {
    const { id } = article;
    const title = `Article ${++serial}`;
    await insist(article.author, EDIT, { id, input: { title, expectedVersion: article.version++ } });
    article.title = title;
    for (const lane of gateways.keys()) await read({ lane }, READ, { id });
  }

  const { account } = hotboard.domains;
  const members = [];
  for (let i = 0; i < LANES * MEMBERS_PER_LANE; i++) {
    const id = await account.addUser({ name: `member${i}`, role: "MEMBER", password: null });
    members.push({ id, lane: i % LANES, token: (await account.openSession(id)).token });
  }
  for (let i = 0; i < POPULAR; i++) await post(members[i]);
  // Each lane has members of its own, so that one member's writes follow each other.
  const lanes = Array.from({ length: LANES }, (_, lane) => ({
    own: members.filter((member) => member.lane === lane),
    random: new Random(seed + lane + 1),
  }));

  function act({ own, random }) {
    const member = random.pick(own);
    const article = articles[Math.floor(random.fraction() ** 3 * POPULAR)];
    const roll = random.below(100);
    if (roll < 5) return post(member);
    if (roll < 20) return comment(member, article);
    if (roll < 45) return toggleLike(member, article);
    if (roll < 75) return view(member, article);
    if (roll < 85 && own.includes(article.author)) return editAndRead(article);
    return roll < 92 ? read(member, READ, { id: article.id }) : read({ lane: member.lane }, LISTS, {});
  }

  return {
    articles,
    members,
    tally,
    post,
    comment,
    /** Runs until the signal, and then until every write in flight is acknowledged. */
    run: (signal) =>
      Promise.all(
        lanes.map(async (lane) => {
          while (!signal.aborted) await Promise.all([act(lane), sleep(PAUSE_MS)]);
        }),
      ),
  };
}
