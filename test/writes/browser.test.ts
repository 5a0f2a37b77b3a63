import { expect, it } from "vitest";
import { outcome, PASSWORD, SIGN_IN } from "../account/operations.ts";
import { countersOf } from "../support/counters.ts";
import { useSite } from "../support/site.ts";
import { button, field, useBrowser } from "../web/browser.ts";

const site = useSite({ workers: false, env: { HOTBOARD_RATE_LIMITS: "on" } });
const open = useBrowser();

it("counts each browser behind one address once, and lets a known one sign in past its neighbour's guesses", async () => {
  const owner = await site.member({ name: "owner", password: PASSWORD });
  const id = await owner.post();
  const [page] = [await open(site.guest(), `/articles/${id}`), await open(site.guest(), `/articles/${id}`)];
  await expect.poll(() => countersOf(owner, id)).toMatchObject({ viewCount: 2 });
  const [again] = await Promise.all([
    page.waitForResponse((r) => /RecordView/.test(r.request().postData())),
    page.reload(),
  ]);
  expect((await again.json()).data.recordView.counted).toBe(false);

  async function signIn() {
    await page.goto("/sign-in");
    await field(page, "Name").fill("owner");
    await field(page, "Password").fill(PASSWORD);
    await page.keyboard.press("Enter");
    await button(page, "Account: owner").click();
  }
  await signIn();
  await button(page, "Sign out").click();
  await button(page, "Account: owner").waitFor({ state: "detached" });
  const guess = () => outcome(site.guest("127.0.0.1"), SIGN_IN, { name: "owner", password: "a wrong guess" });
  expect(await Promise.all(Array.from({ length: 11 }, guess))).toContain("RATE_LIMITED");
  await signIn();
});
