import type { Command } from "commander";

export function addUserCommands(_program: Command): void {}
