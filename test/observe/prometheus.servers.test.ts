import { execFileSync } from "node:child_process";
import { copyFile, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, it } from "vitest";
import { freePorts, scratchFolder, startListening, systemProgram } from "../scale/servers.ts";
import { startSite } from "../support/site.ts";

const DEPLOY = join(import.meta.dirname, "../../deploy");
const read = (name) => readFile(join(DEPLOY, name), "utf8");

it("gets data from Prometheus for every query of the dashboard and the alerts, and fires an alert", async () => {
  const [program, promtool] = [await systemProgram("prometheus"), await systemProgram("promtool", "prometheus")];
  execFileSync(promtool, ["check", "rules", join(DEPLOY, "alerts.yml")]);
  execFileSync(promtool, ["check", "config", join(DEPLOY, "prometheus.yml")]);

  const [port, metricsPort] = await freePorts(2);
  await using site = await startSite({ env: { HOTBOARD_METRICS_PORT: String(metricsPort) } });
  await using folder = await scratchFolder();
  const config = join(folder.path, "prometheus.yml");
  await writeFile(config, (await read("prometheus.yml")).replace(":9464", `:${metricsPort}`).replaceAll("15s", "1s"));
  await copyFile(join(DEPLOY, "alerts.yml"), join(folder.path, "alerts.yml"));
  const flags = [
    `--config.file=${config}`,
    `--storage.tsdb.path=${folder.path}/data`,
    `--web.listen-address=127.0.0.1:${port}`,
  ];
  await using _prometheus = await startListening(program, flags, port);
  async function ask(path, params = {}) {
    return (await (await fetch(`http://127.0.0.1:${port}/api/v1/${path}?${new URLSearchParams(params)}`)).json()).data;
  }

  const rules = async () => (await ask("rules")).groups[0].rules;
  await expect.poll(rules).not.toEqual([]);
  const { panels } = JSON.parse(await read("grafana-dashboard.json"));
  const queries = [
    ...panels.flatMap(({ targets = [] }) => targets).map(({ expr }) => expr.replaceAll("$__rate_interval", "1m")),
    // Without its threshold, a rule has data on a healthy site too.
    ...(await rules()).map(({ query }) => query.replace(/ [<>] [\d.]+$/, "")),
  ];

  const author = await site.member();
  async function emptyAfterTraffic() {
    const id = await author.post();
    await author.like(id);
    await site.guest().run(`{ article(id: "${id}") { title likeCount } }`);
    await site.guest().failure('{ article(id: "none") { id } }');
    const answers = await Promise.all(queries.map((query) => ask("query", { query })));
    return queries.filter((_, i) => !answers[i]?.result.some(({ value }) => Number.isFinite(Number(value[1]))));
  }
  await expect.poll(emptyAfterTraffic, { interval: 1000, timeout: 60_000 }).toEqual([]);

  const firing = async () => (await rules()).filter(({ state }) => state === "firing").map(({ name }) => name);
  expect(await firing()).toEqual([]);
  await site.db.query(
    `INSERT INTO core.failed_event (id, consumer, type, article_id, created_at, attempts, error)
     VALUES (0, 'ranking', 'article.liked', 1, now(), 5, 'Broken.')`,
  );
  await expect.poll(firing).toEqual(["HotboardEventsSetAside"]);
});
