import { defineConfig } from "vitest/config";
import base from "./vitest.config.ts";

const WHOLE_SYSTEM = "account,article,comment,gateway,image,like,live,moderation,notification,ranking,search,view";

/** The suites that need servers beyond PostgreSQL and Redis, and the whole-system tests again with subgraphs over HTTP. */
export default defineConfig({
  test: {
    maxWorkers: 1,
    projects: [
      {
        test: {
          ...base.test,
          name: "servers",
          include: ["test/**/*.servers.test.ts"],
          exclude: [],
          maxWorkers: 1,
          testTimeout: 180_000,
          hookTimeout: 600_000,
        },
      },
      {
        test: {
          ...base.test,
          name: "apart",
          include: [`test/{${WHOLE_SYSTEM}}/*.test.ts`],
          env: { ...base.test!.env, HOTBOARD_TEST_LAYOUT: "apart" },
          maxWorkers: 1,
        },
      },
    ],
  },
});
