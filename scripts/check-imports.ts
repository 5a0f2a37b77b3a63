// The linter holds each folder to the workspaces that it may import. This closes the two ways around that rule.
import { globSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, relative } from "node:path";

const manifestOf = (folder: string): Record<string, Record<string, string> | undefined> =>
  JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

const root = manifestOf(".");
const faults: string[] = [];

for (const workspace of globSync(root.workspaces as unknown as string[])) {
  // The web app ships built, so its libraries are not installed with the package.
  const installed = {
    ...root[workspace === "web" ? "devDependencies" : "dependencies"],
    ...(workspace === "web" && root.dependencies),
    ...manifestOf(workspace).dependencies,
  };
  for (const file of globSync(`${workspace}/src/**/*.{ts,tsx}`)) {
    const imports = readFileSync(file, "utf8").matchAll(
      /(?:^(?:import|export)(?! type)[^;"]*? from |^import |\bimport\()"([^"]+)"/gm,
    );
    for (const [, target = ""] of imports) {
      if (target.startsWith(".")) {
        if (relative(workspace, join(dirname(file), target)).startsWith(".."))
          faults.push(`${file} reaches outside ${workspace}: ${target}`);
      } else if (!isBuiltin(target) && !(/^(@[^/]+\/)?[^/]+/.exec(target)![0] in installed)) {
        faults.push(`${file} imports ${target}, which is not a dependency`);
      }
    }
  }
}

for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
