import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, it } from "vitest";
import { Client } from "../support/client.ts";
import { runHotboard, spawnHotboard } from "../support/process.ts";
import { createStores } from "../support/site.ts";
import { subscribe } from "../support/socket.ts";
import { freePorts, scratchFolder, startListening, systemProgram } from "./servers.ts";
import { countsOf, signUp, startSteadyLoad } from "./steady-load.ts";

/** The configuration that ships, with only its ports changed. */
async function startNginx(folder, port, gatewayPorts) {
  const site = (await readFile(new URL("../../deploy/nginx.conf", import.meta.url), "utf8"))
    .replace("listen 80;", `listen 127.0.0.1:${port};`)
    .replace(":4001 ", `:${gatewayPorts[0]} `)
    .replace(":4002 ", `:${gatewayPorts[1]} `);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (name) => `${name}_temp_path ${folder}/${name};`,
  );
  const log = `log_format routes "$http_authorization $upstream_addr"; access_log ${folder}/routes.log routes;`;
  const file = join(folder, "nginx.conf");
  await writeFile(file, `daemon off; pid ${folder}/pid; events {} http { ${temporary.join("")} ${log}\n${site} }`);
  return startListening(await systemProgram("nginx"), ["-c", file, "-e", "stderr"], port);
}

it("fails no request while every process behind nginx restarts in turn", { timeout: 300_000 }, async () => {
  await using stores = await createStores();
  await using folder = await scratchFolder();
  await using running = new AsyncDisposableStack();
  const [port, ...ports] = await freePorts(6);
  const at = (i) => `http://127.0.0.1:${ports[i]}`;
  const env = { ...stores.env, HOTBOARD_SUBGRAPH_URLS: `${at(2)} ${at(3)} like=${at(3)} like=${at(4)}` };
  const layout = [["gateway"], ["gateway"], ["subgraphs", "workers"], ["subgraphs"], ["like", "workers"]];

  async function start(i) {
    const process = running.use(spawnHotboard(["serve", ...layout[i]], { ...env, PORT: String(ports[i]) }));
    await process.ready();
    return process;
  }
  const processes = await Promise.all(layout.map((_, i) => start(i)));
  await using _nginx = await startNginx(folder.path, port, ports);
  const url = `http://127.0.0.1:${port}`;

  const members = [];
  for (let n = 0; n < 6; n++) members.push(await signUp(url, `member${n}`));
  const id = await members[0].post();
  using load = startSteadyLoad(members, id);
  const moreRounds = (seen = load.tally.rounds) => expect.poll(() => load.tally.rounds).toBeGreaterThan(seen + 60);
  await moreRounds();

  const routes = (await readFile(join(folder.path, "routes.log"), "utf8")).split("\n");
  for (const { token } of members) expect(new Set(routes.filter((line) => line.includes(token))).size).toBe(1);

  for (const i of layout.keys()) {
    expect(await processes[i].stop()).toMatchObject({ code: 0 });
    await start(i);
    await moreRounds();
  }

  await using live = subscribe(
    new Client(url),
    "subscription ($id: ID!) { article(id: $id) { commentCount likeCount } }",
    { id },
  );
  await moreRounds();
  const { failures, counts } = await load.stop();
  expect(failures).toEqual([]);
  await expect.poll(() => live.data?.article).toEqual(counts);
  await expect.poll(() => countsOf(new Client(url), id)).toEqual(counts);
  expect(await runHotboard(["check"], env)).toMatchObject({ code: 0 });
});
