import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { Client } from "../support/client.ts";
import { spawnCommand } from "../support/process.ts";

const ROOT = join(import.meta.dirname, "..", "..");
const DUMP = {
  "Posts.xml": `<posts><row Id="1" PostTypeId="1" CreationDate="2020-01-02T03:04:05.000" ViewCount="7" Title="A question" Body="&lt;p&gt;Why?&lt;/p&gt;" /></posts>`,
  "Comments.xml": "<comments></comments>",
  "Users.xml": "<users></users>",
  "Votes.xml": "<votes></votes>",
};

// As in a user's shell: without the checkout's tools, its Node or npm's variables.
const env = {
  ...Object.fromEntries(
    Object.keys(process.env)
      .filter((name) => /^npm_(?!config_(registry|cache|userconfig))/.test(name))
      .map((name) => [name, undefined]),
  ),
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.includes("node_modules"))
    .join(delimiter),
  PORT: "0",
};

async function run(cwd, command, ...args) {
  const { code, stdout, stderr } = await spawnCommand(command, args, { cwd, env }).ended;
  if (code !== 0) throw new Error(`${command} ${args.join(" ")} exited with ${code}:\n${stderr}`);
  return stdout;
}

let folder;
beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), "hotboard-package-"));
  await run(folder, "git", "clone", "--quiet", ROOT, "clone");
  await mkdir(join(folder, "dump"));
  for (const [name, xml] of Object.entries(DUMP)) await writeFile(join(folder, "dump", name), xml);
});
afterAll(() => rm(folder, { recursive: true, force: true }));

const PACKAGES = {
  async "npm pack"() {
    await run(join(folder, "clone"), "npm", "pack", "--pack-destination", folder);
    return join(
      folder,
      (await readdir(folder)).find((name) => name.endsWith(".tgz")),
    );
  },
  git: async () => `git+file://${join(folder, "clone")}`,
};

async function install(source, app) {
  await writeFile(join(app, "package.json"), "{}");
  await run(app, "npm", "install", await PACKAGES[source]());
  expect(await readdir(join(app, "node_modules", "hotboard", "docs"))).toContain("settings.md");
  return [join(app, "node_modules", ".bin", "hotboard")];
}

/** Runs the Dockerfile's commands in a clone, without a container. */
async function buildImage(_, app) {
  await run(app, "git", "clone", "--quiet", ROOT, "source");
  const dockerfile = await readFile(join(ROOT, "deploy", "Dockerfile"), "utf8");
  for (const [, command] of dockerfile.matchAll(/^RUN (.*)/gm)) {
    await run(join(app, "source"), "sh", "-c", `PATH="$0:$PATH"; ${command}`, dirname(process.execPath));
  }
  await rm(join(app, "source"), { recursive: true });
  return [process.execPath, join(app, "package", "bin", "hotboard.js")];
}

const SOURCES = { "npm pack": install, git: install, "the Dockerfile": buildImage };

it.each(Object.keys(SOURCES))("does the main job when installed from %s", { timeout: 900_000 }, async (source) => {
  const app = join(folder, source);
  await mkdir(app);
  const [program, ...script] = await SOURCES[source](source, app);
  await run(app, program, ...script, "import", "stackexchange", join(folder, "dump"), "--board", "imported");

  await using server = spawnCommand(program, [...script, "start"], { cwd: app, env });
  const guest = new Client(await server.ready());
  const { signUp } = await guest.run('mutation { signUp(name: "reader", password: "long enough") { token } }');
  const hot = async () =>
    (await guest.run('{ hotArticles(board: "imported", period: ALL_TIME) { points article { id bodyHtml } } }'))
      .hotArticles[0];
  const { points, article } = await hot();
  await new Client(guest.url, signUp).like(article.id);
  await expect.poll(hot).toEqual({ points: points + 30, article });

  // A long body is rendered in a worker thread, whose file the package must hold too.
  const preview = await new Client(guest.url, signUp).run("query ($body: String!) { renderMarkdown(body: $body) }", {
    body: "**a** ".repeat(10_000),
  });
  expect(preview.renderMarkdown).toContain("<strong>a</strong>");
  expect(await (await guest.fetch("/", { headers: { accept: "text/html" } })).text()).toContain("<script");
  expect(await server.stop("SIGINT")).toMatchObject({ code: 0 });
});
