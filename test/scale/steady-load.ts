import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "../support/client.ts";

const PAGE =
  "{ articles(first: 5) { nodes { title author { name } commentCount likeCount viewCount } } hotArticles { rank } }";
const MOST_ROUNDS = 5000;

export async function signUp(url, name) {
  const mutation = 'mutation ($name: String!) { signUp(name: $name, password: "long enough") { token user { id } } }';
  const { token, user } = (await new Client(url).run(mutation, { name })).signUp;
  return new Client(url, { token, id: user.id, name });
}

/** Each member reads, comments and likes in a loop until `stop`, which gives what was acknowledged and what failed. */
export function startSteadyLoad(members, articleId) {
  const tally = { rounds: 0, comments: 0, failures: [] };
  const liking = new Set();
  let running = true;

  const loops = members.map(async (member) => {
    for (let round = 0; running && round < MOST_ROUNDS; round++) {
      try {
        await member.run(PAGE);
        await member.comment(articleId);
        tally.comments++;
        await member.like(articleId, !liking.has(member));
        if (!liking.delete(member)) liking.add(member);
      } catch (error) {
        tally.failures.push(error.message);
      }
      tally.rounds++;
      await sleep(10);
    }
  });

  return {
    tally,
    async stop() {
      running = false;
      await Promise.all(loops);
      return { failures: tally.failures, counts: { commentCount: tally.comments, likeCount: liking.size } };
    },
    [Symbol.dispose]: () => (running = false),
  };
}

export async function countsOf(client, id) {
  return (await client.run("query ($id: ID!) { article(id: $id) { commentCount likeCount } }", { id })).article;
}
