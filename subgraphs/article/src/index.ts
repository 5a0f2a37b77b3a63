import { type Transaction } from "@hotboard/prisma";
import type { Domain } from "@hotboard/subgraph-kit";
import { eraseUser } from "./actions/erase-user.ts";
import { type ArticleDeps, createContext, createStores } from "./context.ts";
import { oldPathRoutes } from "./old-paths.ts";
import { resolvers } from "./resolvers.ts";
import { sitemapRoutes } from "./sitemaps/routes.ts";
import { toBoardRow } from "./stores/boards.ts";
import { lockBoards } from "./stores/locks.ts";
import { recutRanges, selectMiscountedBoards } from "./stores/page-ranges.ts";

export { insertBoard } from "./actions/create-board.ts";
export { changeRemoval } from "./actions/remove-article.ts";
export { type Address, addressOf, newPathOf, possibleAddresses } from "./addresses.ts";
export { lockBoards } from "./stores/locks.ts";
export { countInRanges, recutRanges } from "./stores/page-ranges.ts";

export function createArticleDomain(deps: ArticleDeps): Domain<Transaction> {
  const stores = createStores(deps);
  const { db } = deps;
  return {
    name: "article",
    graph: {
      schemaFile: new URL("../schema.graphql", import.meta.url),
      resolvers,
      context: (request) => createContext(stores, request),
    },
    routes: [...sitemapRoutes(db, deps.settings), ...oldPathRoutes(db)],
    eraseUser,
    async rebuild(progress) {
      const boards = (await db.orm.article.Board.all()).map(toBoardRow);
      for (const [i, { id }] of boards.entries()) {
        await db.transaction(
          async (tx) => {
            if ((await lockBoards(tx, { ids: [id] })).length > 0) await recutRanges(tx, id);
          },
          { long: true },
        );
        progress(i + 1, boards.length);
      }
    },
    async check() {
      const slugs = await db.transaction(selectMiscountedBoards, { long: true });
      return slugs.map((slug) => `board ${slug}: its page counts differ from its articles`);
    },
  };
}
