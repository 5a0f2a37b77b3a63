import { readFile } from "node:fs/promises";
import { expect, it } from "vitest";
import { spawnCommand } from "../support/process.ts";
import { useSite } from "../support/site.ts";

const site = useSite();

it("runs the snippet of docs/clients.md as it is printed", async () => {
  const page = await readFile(new URL("../../docs/clients.md", import.meta.url), "utf8");
  const snippet = /```js\n(.*?)```/s.exec(page)[1].replace("http://127.0.0.1:4000", site.url);
  await using app = spawnCommand(process.execPath, ["--input-type=module"], { input: snippet });
  await expect.poll(() => app.output).toEqual({ stdout: "1. Hello ♥ 0\n", stderr: "" });

  const fan = await site.member();
  const { articles } = await fan.run("{ articles { nodes { id } } }");
  await fan.like(articles.nodes[0].id);
  await expect.poll(() => app.output.stdout).toBe("1. Hello ♥ 0\n1. Hello ♥ 1\n");
});
