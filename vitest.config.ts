import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    globalSetup: "test/support/global-setup.ts",
    env: { APOLLO_TELEMETRY_DISABLED: "true", DO_NOT_TRACK: "1" },
    // Node runs the source as it does in production, and loads it once per worker.
    experimental: { viteModuleRunner: false, nodeLoader: false },
    isolate: false,
    maxWorkers: 2,
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000, interval: 25 } },
    exclude: ["**/node_modules/**", "dist/**", ".cache/**", "**/*.servers.test.ts"],
  },
});
