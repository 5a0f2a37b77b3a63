import { openHotboard, runGateway } from "@hotboard/cli";
import { readSettings } from "@hotboard/core";
import { beforeAll, expect, it } from "vitest";
import { startProxy } from "../support/proxy.ts";
import { useSite } from "../support/site.ts";
import { button, link, sees, textsOf, useBrowser } from "./browser.ts";

const site = useSite();
const open = useBrowser();
let author, id;

beforeAll(async () => {
  author = await site.member();
  id = await author.post({ title: "Still here" });
  await author.comment(id);
});

/** A gateway that stops with its test, before the proxies that it depends on. */
async function startGateway(env, inMemory?) {
  const hotboard = await openHotboard(readSettings({ ...site.env, HOTBOARD_LOG_LEVEL: "silent", ...env }));
  const { url } = await runGateway(hotboard, inMemory);
  return { url, [Symbol.asyncDispose]: () => hotboard[Symbol.asyncDispose]() };
}

it("shows a counter whose subgraph is down as unknown, and the rest of the page as usual", async () => {
  await using likes = await startProxy(site.url);
  likes.cut();
  const others = site.hotboard.domains.all.map(({ name }) => name).filter((name) => name !== "like");
  await using gateway = await startGateway({ HOTBOARD_SUBGRAPH_URLS: new URL(likes.url).origin }, others);
  // The gateway stops before the page closes.
  const page = await open(site.guest().at(gateway), `/articles/${id}`, { expected: /WebSocket/ });
  await button(page.getByRole("article"), "Like Unavailable for now").waitFor();
  await textsOf(page.locator("h1, article .comments")).toEqual(["Still here", "1"]);
});

it("loads while PostgreSQL is down, says so, and catches up when it is back", async () => {
  await using postgres = await startProxy(site.env.DATABASE_URL);
  await using gateway = await startGateway({ DATABASE_URL: postgres.url });
  const guest = site.guest().at(gateway);
  expect(await (await guest.fetch(`/articles/${id}`)).text()).toContain("Still here");

  postgres.cut();
  const document = await guest.fetch(`/articles/${id}`);
  expect(document.status).toBe(503);
  expect(await document.text()).not.toContain("Still here");
  const page = await open(author.at(gateway), "/boards/general", { expected: /503|WebSocket/ });
  await sees(page, "This page did not load");
  await sees(page, "Reconnecting…");
  await link(page, "Hotboard").waitFor();

  postgres.resume();
  await link(page, "Still here").first().waitFor();
  await button(page, `Account: ${author.name}`).waitFor();
});

it("does not blame the reader when the site is too busy, and tries again when asked", async () => {
  const errors = [{ message: "Too busy.", extensions: { code: "UNAVAILABLE", retryAfterSeconds: 1 } }];
  const prepare = (page) =>
    page.route("/graphql", (route) => route.fulfill({ status: 503, json: { errors } }), { times: 1 });
  const page = await open(site.guest(), "/", { expected: /503/, prepare });
  await sees(page, "This part of the site is unavailable for now.");
  await button(page, "Try again").click();
  await textsOf(page.locator("li.article-row .article-title a")).toEqual(["Still here"]);
});

it("says when it is offline, and loads the screen once it is back", async () => {
  const page = await open(site.guest(), "/", { expected: /ERR_INTERNET_DISCONNECTED|WebSocket/ });
  await link(page, "Still here").first().waitFor();
  await page.context().setOffline(true);
  await link(page, "General").first().click();
  await sees(page, "You are offline.");
  await sees(page, "This page did not load");
  await page.context().setOffline(false);
  await page.getByRole("heading", { name: "General" }).waitFor();
});

it("catches up on a screen whose code could not be fetched, and which subscribes to nothing", async () => {
  await using network = await startProxy(site.url);
  const guest = site.guest().at({ url: new URL(network.url).origin });
  const page = await open(guest, "/", { expected: /WebSocket|ERR_|preload|imported module/ });
  await link(page, "Still here").first().waitFor();
  network.cut();
  await link(page, "Sign up").click();
  await sees(page, "The server could not be reached.");
  network.resume();
  await page.getByRole("heading", { name: "Sign up" }).waitFor();
});
