#!/usr/bin/env node
// Plain JavaScript, because any Node from 20 up may be what starts it.
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { limitHeap } from "./heap.js";
import { isOldNode, relaunch, stopWithParent } from "./node24.js";

if (isOldNode(process.version)) {
  relaunch(fileURLToPath(import.meta.url));
} else {
  limitHeap();
  stopWithParent();
  // Node strips types in a checkout, but not under node_modules, where the built files are.
  const source = new URL("../cli/src/main.ts", import.meta.url);
  await import(existsSync(source) ? source : new URL("../dist/cli/src/main.js", import.meta.url));
}
