import { join } from "node:path";
import { createLog, openServers } from "@hotboard/cli";
import { expect, it, vi } from "vitest";
import { scratchFolder } from "../scale/servers.ts";
import { runPostgresTool } from "../support/database.ts";
import { startProxy } from "../support/proxy.ts";
import { startSite } from "../support/site.ts";

const EDIT = `mutation ($id: ID!, $title: String!, $version: Int!) {
  updateArticle(id: $id, input: { title: $title, expectedVersion: $version }) { id }
}`;

it("shows edits made after a failover to a copy of PostgreSQL that lagged", async () => {
  await using site = await startSite({ workers: false });
  const link = site.stack.use(await startProxy(site.env.DATABASE_URL));
  const gateway = await site.addGateway({ DATABASE_URL: link.url });
  const author = (await site.member()).at(gateway);
  const id = await author.post();
  const title = async () => (await author.run(`{ article(id: "${id}") { title } }`)).article.title;
  const retitle = (text, version) => author.run(EDIT, { id, title: text, version });
  await retitle("Replicated", 1);

  await using folder = await scratchFolder();
  const copy = ["--pgdata", join(folder.path, "postgres"), "--checkpoint=fast", "--no-sync"];
  await runPostgresTool("pg_basebackup", ["--dbname", site.env.DATABASE_URL, ...copy]);
  await retitle("Lost", 2);
  await retitle("Lost too", 3);
  expect(await title()).toBe("Lost too");

  await using standby = await openServers(
    { dataDir: folder.path, databaseUrl: undefined, redisUrl: "unused" },
    createLog({ logLevel: "error" }),
  );
  link.cut();
  link.retarget(standby.databaseUrl);
  link.resume();
  await vi.waitFor(() => retitle("Edited since", 2), 20_000);
  expect(await title()).toBe("Edited since");
});
