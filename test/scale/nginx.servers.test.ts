import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { request } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, it } from "vitest";
import { Client } from "../support/client.ts";
import { runHotboard, spawnHotboard } from "../support/process.ts";
import { createStores, startSite } from "../support/site.ts";
import { subscribe } from "../support/socket.ts";
import { freePorts, scratchFolder, startListening, systemProgram } from "./servers.ts";
import { countsOf, signUp, startSteadyLoad } from "./steady-load.ts";

const BROWSER = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0";

/** The configuration that ships, with only its ports changed. */
async function startNginx(folder, port, gatewayPorts) {
  const site = (await readFile(new URL("../../deploy/nginx.conf", import.meta.url), "utf8"))
    .replace("listen 80;", `listen 127.0.0.1:${port};`)
    .replace(/server 127\.0\.0\.1:4000 .*/, (line) =>
      gatewayPorts.map((each) => line.replace("4000", each)).join("\n"),
    );
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (name) => `${name}_temp_path ${folder}/${name};`,
  );
  const log = `log_format routes "$upstream_addr"; access_log ${folder}/routes.log routes;`;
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
  await using _nginx = await startNginx(folder.path, port, ports.slice(0, 2));
  const url = `http://127.0.0.1:${port}`;

  const members = [];
  for (let n = 0; n < 6; n++) members.push(await signUp(url, `member${n}`));
  const id = await members[0].post();
  using load = startSteadyLoad(members, id);
  const moreRounds = (seen = load.tally.rounds) => expect.poll(() => load.tally.rounds).toBeGreaterThan(seen + 60);
  await moreRounds();

  const routes = (await readFile(join(folder.path, "routes.log"), "utf8")).split("\n");
  expect(routes).toEqual(expect.arrayContaining([at(0), at(1)].map((origin) => new URL(origin).host)));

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

it("tells readers apart behind nginx with no setting, whatever headers they send", async () => {
  await using site = await startSite({ env: { HOTBOARD_TRUSTED_PROXIES: "" } });
  await using folder = await scratchFolder();
  const [port] = await freePorts(1);
  await using _nginx = await startNginx(folder.path, port, [new URL(site.url).port]);
  const id = await (await site.member()).post();

  async function view(localAddress, headers = {}) {
    const sent = request(`http://127.0.0.1:${port}/graphql`, {
      method: "POST",
      localAddress,
      headers: { "content-type": "application/json", "user-agent": BROWSER, "x-request-id": "mine", ...headers },
    }).end(JSON.stringify({ query: `mutation { recordView(articleId: "${id}") { counted } }` }));
    const [response] = await once(sent, "response");
    expect(response.headers["x-request-id"]).not.toBe("mine");
    return (await json(response)).data.recordView.counted;
  }

  for (const reader of ["127.0.0.1", "127.0.0.2", "127.0.0.3"]) {
    expect(await view(reader)).toBe(true);
    expect(await view(reader, { "x-forwarded-for": "203.0.113.9" })).toBe(false);
  }
});
