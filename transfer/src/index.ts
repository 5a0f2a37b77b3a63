export { exportSite } from "./archive/export-site.ts";
export { restoreSite } from "./archive/restore-site.ts";
export { REBUILT_DOMAINS } from "./archive/tables.ts";
export { type ImportDeps, type ImportOptions, importPosts } from "./import-posts.ts";
export type { Report } from "./report.ts";
