import { cpSync, globSync } from "node:fs";
import { join } from "node:path";
import { defineConfig } from "tsdown";

const SOURCE = "{cli,gateway,prisma,transfer,workers,packages/*,subgraphs/*}";

/** The package is the same tree with its types stripped, so that every file is found where the source looks for it. */
export default defineConfig({
  entry: [`${SOURCE}/src/**/*.ts`, "!**/generated/**"],
  root: ".",
  unbundle: true,
  platform: "node",
  target: "node24",
  fixedExtension: false,
  dts: false,
  logLevel: "warn",
  deps: { alwaysBundle: [/^@hotboard\//], onlyBundle: [] },
  onSuccess() {
    const assets = globSync([
      `${SOURCE}/{*.graphql,src/**/*.{lua,html,sql,graphql}}`,
      "prisma/sql",
      "prisma/migrations/**/*.json",
      "web/dist",
    ]);
    for (const asset of assets) cpSync(asset, join("dist", asset), { recursive: true });
  },
});
