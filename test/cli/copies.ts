import { join } from "node:path";
import { openHotboard } from "@hotboard/cli";
import { readSettings } from "@hotboard/core";
import { runPostgresTool } from "../support/database.ts";

export const open = (site, env = {}) => openHotboard(readSettings({ ...site.env, ...env }));

/** The id that a process gets with these settings. */
export async function idAt(site, env = {}) {
  await using hotboard = await open(site, env);
  return hotboard.site.id;
}

export async function restoreDump(site, url, ...options) {
  const dump = join(site.dir, "dump");
  await runPostgresTool("pg_dump", ["--format=custom", `--file=${dump}`, `--dbname=${site.env.DATABASE_URL}`]);
  await runPostgresTool("pg_restore", ["--no-owner", "--single-transaction", ...options, `--dbname=${url}`, dump]);
}

export async function flushViews({ domains }) {
  const schedules = domains.all.flatMap((domain) => domain.schedules ?? []);
  await schedules.find(({ name }) => name === "flush-views").run();
}

/** The views in PostgreSQL once a process has written back all that it finds in Redis. */
export async function flushedViews(hotboard) {
  await flushViews(hotboard);
  return (await hotboard.db.query("SELECT coalesce(sum(count), 0)::int AS views FROM views.article_count"))[0].views;
}

export async function view(site, id, times) {
  for (let n = 0; n < times; n++) await site.guest().run(`mutation { recordView(articleId: "${id}") { counted } }`);
}
