// No page shows English to a visitor who reads Japanese. Each test has a site of its own, since the other tests
// leave records with English names on the shared one.

import { englishOn } from "../../support/english";
import { expect, JAPANESE, test } from "../../support/fixtures";
import { photograph } from "../../support/inspect";
import { PASSWORD } from "../../support/scene";
import { type Stack, startDemoStack, startEmptyStack } from "../../support/stack";
import type { Visitor } from "../../support/visitor";
import { setTheScene } from "./scene";
import * as stops from "./stops";
import { goTo, SCREENS, type Stop } from "./tour";

/** The account and the token that `zaseki up` makes for itself. */
const AUTOMATION = ["Automation", "zaseki up"];

/** Codes in Latin letters. The longest come first, since an invoice's number holds a booking's reference. */
const CODES = `
  select code from (
    select reference from booking union select secret from ticket union select spelling from link
    union select code from discount_code
    union select 'INV-' || reference from booking where sold_as = 'group'
  ) as each (code) order by length(code) desc`;

test.describe.configure({ timeout: process.env.ZASEKI_PICTURES ? 900_000 : 400_000 });

/** Goes on after a find, so that one run reports them all. */
async function proofread(stack: Stack, visitor: Visitor, route: Stop[], records: Record<string, string> = {}) {
  for (const stop of route) {
    await test.step(stop.name, async () => {
      await goTo(visitor, stop, records);
      // A stop may have made a booking.
      const codes = stack.sql(CODES).split("\n").filter(Boolean);
      expect.soft(await visitor.page.locator("html").getAttribute("lang"), `the language of ${stop.name}`).toBe("ja");
      expect.soft(await englishOn(visitor.page, [...AUTOMATION, ...codes]), `English on ${stop.name}`).toEqual([]);
      for (const [screen, size] of Object.entries(process.env.ZASEKI_PICTURES ? SCREENS : {})) {
        await visitor.page.setViewportSize(size);
        await photograph(visitor.page, `japanese/${stop.name}-${screen}`, { fullPage: true });
      }
    });
  }
}

test("English is found wherever a page can hold it, and names and addresses are let through", async ({ arrive }) => {
  const { page } = await arrive();
  await page.setContent(`<html lang="en"><title>Title</title><style>p::after { content: "Styled" }</style>
    <p title="Tip">残り3 seats</p><img alt="Picture"><input value="Typed" placeholder="Hint" aria-label="Label">
    <details>Folded</details><svg><text>STAGE</text></svg>
    <b>S席 CSV aki@example.com https://example.com/a ABCDEFGH</b><a lang="en">English</a>`);

  const found = ["Title", "残り3 seats", "Tip", "Styled", "Picture", "Label", "Hint", "Typed", "Folded", "STAGE"];
  expect(await englishOn(page, ["ABCDEFGH"])).toEqual(found);
});

test("the pages of a busy site are in Japanese", async ({ arrive }) => {
  const site = await startDemoStack();
  try {
    const { stack } = site;
    const reader = () => arrive({ ...JAPANESE, baseURL: stack.url });
    const [guest, customer, admin] = [await reader(), await reader(), await reader()];
    const { records } = await setTheScene(stack, customer, admin);
    await proofread(stack, guest, stops.guest, records);
    await proofread(stack, await reader(), stops.buyerWithoutAccount, records);
    await proofread(stack, customer, stops.customer, records);
    await proofread(stack, admin, stops.staff, records);
  } finally {
    await site.stop();
  }
});

test("the pages of an empty site, and its outage, are in Japanese", async ({ arrive }) => {
  const site = await startEmptyStack();
  try {
    const { stack } = site;
    const admin = await arrive({ ...JAPANESE, baseURL: stack.url });
    const token = new URL(site.firstAdminLink).searchParams.get("token") ?? "";
    await proofread(stack, admin, [{ name: "first-admin", path: "/auth/set-up?token=$token" }], { token });
    const form = { token, name: "支配人", email: "admin@example.com", password: PASSWORD };
    await expect(await admin.page.request.post("/auth/set-up", { form })).toBeOK();
    await proofread(stack, admin, stops.empty);

    const { pid } = stack.part("kv");
    process.kill(pid, "SIGSTOP");
    await proofread(stack, admin, [stops.outage]).finally(() => process.kill(pid, "SIGCONT"));
  } finally {
    await site.stop();
  }
});
