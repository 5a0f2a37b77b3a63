// Generates everything again, and fails if that changes a file or the contract has outgrown the migrations.
import { execFileSync } from "node:child_process";
import { globSync, readFileSync, statSync } from "node:fs";

const read = (file: string): string => readFileSync(file, "utf8");

function readGenerated(): Map<string, string> {
  const files = globSync(["{prisma,web,subgraphs/*}/src/**/generated/**", "docs/schema.graphql"]);
  return new Map(files.filter((file) => statSync(file).isFile()).map((file) => [file, read(file)]));
}

const before = readGenerated();
execFileSync("npm", ["run", "--silent", "generate"], { stdio: "pipe" });
const faults = [...readGenerated()]
  .filter(([file, text]) => before.get(file) !== text)
  .map(([file]) => `${file} was stale`);

const { storageHash } = JSON.parse(read("prisma/src/generated/contract.json")).storage;
if (!globSync("prisma/migrations/app/*/migration.json").some((file) => JSON.parse(read(file)).to === storageHash)) {
  faults.push("No migration leads to the contract. Run: npm run prisma -- migration plan --name WHAT_CHANGED");
}

for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
