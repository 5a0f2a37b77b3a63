import { defineConfig } from "vitest/config";
import base from "./vitest.config.ts";

/** The suites that need servers beyond PostgreSQL and Redis. */
export default defineConfig({
  test: {
    ...base.test,
    include: ["test/**/*.servers.test.ts"],
    exclude: [],
    maxWorkers: 1,
    testTimeout: 180_000,
    hookTimeout: 600_000,
  },
});
