import { withSite } from "../with-site.ts";

/** Opening a site migrates it. */
export function migrateDatabase(): Promise<void> {
  return withSite(async () => console.log("The database is up to date."), { create: true });
}
