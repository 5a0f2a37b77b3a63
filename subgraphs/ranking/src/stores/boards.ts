import type { Cache, Caches } from "@hotboard/cache";
import { type BoardId, tags } from "@hotboard/core";
import type { Queryable } from "@hotboard/prisma";

export interface Board {
  id: BoardId;
  slug: string;
}

export function selectBoards(db: Queryable): Promise<Board[]> {
  return db.query("SELECT id, slug FROM article.live_board");
}

export function boardCache(db: Queryable, caches: Caches): Cache<"all", Board[]> {
  return caches({
    name: "ranked-boards",
    tags: () => [tags.boards],
    load: async () => new Map([["all", await selectBoards(db)]]),
  });
}
