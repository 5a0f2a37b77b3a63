import type { Queryable } from "@hotboard/prisma";
import { byId } from "@hotboard/subgraph-kit";
import type { Corpus } from "../engines/engine.ts";
import type { SearchHitModel } from "../models.ts";
import { pacer } from "../pace.ts";
import { selectPosts } from "../stores/posts.ts";
import type { Verify } from "./verify.ts";

/** The next `limit` candidates after those already taken. Fewer means that there are no more. */
export type Candidates = (taken: string[], limit: number) => Promise<string[]>;

export interface Gathered {
  hits: SearchHitModel[];
  /** Whether there is, or may be, another hit. */
  more: boolean;
  /** Set when the page was cut short: the last candidate that was looked at. */
  stoppedAt?: string;
}

/** One page may turn down this many candidates, or this much of their text, before it answers with what it has. */
const MOST_REJECTED = 2000;
const MOST_REJECTED_CHARACTERS = 4_000_000;
const POSTS_PER_READ = 101;

/** Reads candidates in order until `first` of them have proved to be hits. */
export async function gather(
  db: Queryable,
  corpus: Corpus,
  candidates: Candidates,
  verify: Verify,
  first: number,
): Promise<Gathered> {
  const hits: SearchHitModel[] = [];
  const taken: string[] = [];
  const pace = pacer();
  let rejectedCharacters = 0;
  // A few to spare cost less than asking twice.
  for (let limit = first + 4; ; limit = Math.min(limit * 4, MOST_REJECTED)) {
    const ids = await candidates(taken, limit);
    for (let from = 0; from < ids.length; from += POSTS_PER_READ) {
      const batch = ids.slice(from, from + POSTS_PER_READ);
      const posts = byId(await selectPosts(db, corpus, batch));
      for (const id of batch) {
        const post = posts.get(id);
        const hit = post && (await verify(post));
        if (hit && hits.length === first) return { hits, more: true };
        taken.push(id);
        if (hit) hits.push(hit);
        else rejectedCharacters += post?.body.length ?? 0;
        if (taken.length - hits.length >= MOST_REJECTED || rejectedCharacters >= MOST_REJECTED_CHARACTERS) {
          return { hits, more: true, stoppedAt: id };
        }
        await pace();
      }
    }
    if (ids.length < limit) return { hits, more: false };
  }
}
