export { isSafeLink } from "./addresses.ts";
export { bareAddresses } from "./bare-addresses.ts";
export * from "./escape.ts";
export * from "./markdown.ts";
export * from "./name-key.ts";
