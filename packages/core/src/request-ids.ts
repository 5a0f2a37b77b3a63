import { AsyncLocalStorage } from "node:async_hooks";

/** The requests that the write in progress is made for: one, or many in a group commit. Its events carry them. */
export const requestIds = new AsyncLocalStorage<readonly string[]>();
