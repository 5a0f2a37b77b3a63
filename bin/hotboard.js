#!/usr/bin/env node
await import("../cli/src/main.ts");
