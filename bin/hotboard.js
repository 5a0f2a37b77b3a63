#!/usr/bin/env node
// Plain JavaScript, because any Node from 20 up may be what starts it.
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import { isOldNode, relaunch, stopWithParent } from "./node24.js";

if (isOldNode(process.version)) {
  relaunch(fileURLToPath(import.meta.url));
} else {
  stopWithParent();
  // On a large machine V8 lets the heap grow to four times what is live before it collects.
  setFlagsFromString("--heap-growing-percent=20");
  // Node strips types in a checkout, but not under node_modules, where the built files are.
  const source = new URL("../cli/src/main.ts", import.meta.url);
  await import(existsSync(source) ? source : new URL("../dist/cli/src/main.js", import.meta.url));
}
