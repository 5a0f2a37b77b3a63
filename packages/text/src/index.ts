export * from "./escape.ts";
export * from "./markdown.ts";
export * from "./name-key.ts";
