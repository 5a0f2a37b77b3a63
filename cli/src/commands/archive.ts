import { exportSite, REBUILT_DOMAINS, restoreSite } from "@hotboard/transfer";
import { showProgress } from "../progress.ts";
import { withSite } from "../with-site.ts";
import { rebuild } from "./derived.ts";
import { catchUp } from "./import.ts";

export function exportToFile(file: string): Promise<void> {
  return withSite(async ({ db, domains }, signal) => {
    const counts = await exportSite({ db, domains: domains.all }, file, { signal, showProgress });
    console.log(`Exported the site to ${file}. It holds password hashes: keep it private.`);
    const rows = [...counts].filter(([, count]) => count > 0);
    const total = rows.reduce((sum, [, count]) => sum + count, 0);
    const width = String(total).length;
    for (const [table, count] of [...rows, ["rows in all", total]])
      console.log(`  ${String(count).padStart(width)} ${table}`);
  });
}

export async function restore(file: string, { dryRun }: { dryRun?: boolean }): Promise<void> {
  await withSite(
    async (hotboard, signal) => {
      const { timeZone } = await restoreSite(hotboard.db, file, { dryRun, signal, showProgress });
      if (dryRun) return console.log(`Dry run: ${file} is whole and this site is empty. Nothing was written.`);
      console.log(`Restored the site from ${file}. If what follows is interrupted, \`hotboard rebuild\` finishes it.`);
      if (timeZone !== hotboard.site.timeZone && !hotboard.settings.timeZone) {
        console.log(`The site's time zone is now ${timeZone}: restart any server that is running.`);
      }
      await catchUp(hotboard, signal);
    },
    { create: true },
  );
  // It opens the site afresh, and so ranks by the restored time zone.
  if (!dryRun) await rebuild(REBUILT_DOMAINS);
}
