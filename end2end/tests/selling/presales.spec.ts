// A presale from its form to a booking, and what a performance's page opens with.

import type { Page } from "@playwright/test";
import { expect, JAPANESE, PHONE, test } from "../../support/fixtures";
import { inspect } from "../../support/inspect";
import { daysAhead, newPerformance } from "../../support/scene";
import { widthOf } from "../../support/visitor";

/** Unscrolled, the whole hall and its prices are on the screen, and the bar covers none of it. */
async function expectHallOnFirstScreen(page: Page) {
  await expect(page.locator(".map-canvas")).toBeInViewport({ ratio: 0.99 });
  for (const price of await page.locator(".legend-categories li").all())
    await expect(price).toBeInViewport({ ratio: 0.99 });
  const box = (selector: string) =>
    page.locator(selector).evaluate((it) => it.getBoundingClientRect().toJSON() as DOMRect);
  const hall = await box(".map-canvas");
  expect(hall.bottom).toBeLessThanOrEqual(page.viewportSize()?.height ?? 0);
  expect(await page.evaluate(() => scrollY)).toBe(0);
  if ((await page.locator(".seat-bar").count()) === 0) return;
  const bar = await box(".seat-bar");
  expect(bar.top >= hall.bottom || bar.right <= hall.left, "the bar is clear of the hall").toBe(true);
  await expect(page.locator(".seat-bar")).toBeInViewport({ ratio: 0.99 });
}

test("a fan's single-use code opens the club's seats before the sale, once", async ({ stack, arrive }) => {
  const terms = { sale_opens_at: `${daysAhead(30)}T10:00` };
  const { id, path } = await newPerformance(stack, { rows: 2, seatsPerRow: 6, terms });
  stack.sql(`update stock set state = 'blocked', block_name = 'fans'
             where performance_id = '${id}' and seat_id in (select id from seat where row_label = '1')`);
  const [staff, fan] = [await arrive(PHONE, "touch"), await arrive(PHONE, "touch")];

  await staff.signIn("operator@example.com", stack.demoPassword);
  await staff.page.goto(`/admin/performances/${id}/edit`);
  await expect(staff.page.getByLabel("Let people book without an account")).toBeChecked();
  await staff.page.getByLabel("Let buyers hand a ticket on").uncheck();
  await staff.press("Save");
  await staff.sees("Saved");
  expect(stack.sql(`select guests, allows_handing_on from performance where id = '${id}'`)).toBe("t|f");

  await staff.page.goto(`/admin/shows/${stack.sql(`select show_id from performance where id = '${id}'`)}/presales`);
  await staff.follow("New presale");
  await staff.fill({
    Name: "Fan club",
    Opens: `${daysAhead(-2)}T10:00`,
    "Number of single-use codes": "3",
    "Block that it opens (optional)": "fans",
  });
  await staff.press("Save");
  await staff.sees("Made the presale “Fan club”.");
  await inspect(staff.page, "presale");
  const [code = "", link = ""] = (await staff.download("Download the codes (CSV)")).split("\r\n")[1]?.split(",") ?? [];

  await fan.signUp();
  await fan.page.goto(path);
  await expect(fan.seat(1, 3)).toHaveClass(/taken/);
  await expectHallOnFirstScreen(fan.page);
  await inspect(fan.page, "map-presale");
  await fan.fill({ "Presale code": "GUESS" });
  await fan.press("Use the code");
  await fan.sees("That presale code is not valid here.");
  await inspect(fan.page, "presale-code");
  await fan.fill({ "Presale code": code.toLowerCase() });
  await fan.press("Use the code");
  await fan.sees("Your code: Fan club");
  await fan.choose(1, 3, 4);
  await fan.press("Hold these seats");
  await fan.press("Confirm booking");
  await fan.sees("Your seats are booked.");

  await fan.page.goto(link);
  await fan.sees("That presale code has been used");
  await staff.page.reload();
  await staff.sees("Bookings so far: 1");
});

test("a performance opens on its whole hall and its prices, on a phone and on a laptop", async ({ stack, arrive }) => {
  const deep = await newPerformance(stack, { rows: 40, seatsPerRow: 24, terms: { doors_minutes: 30 } });
  const demo = stack.sql(
    "select id from performance where status = 'published' and starts_at > now() and sale_opens_at is null order by id limit 1",
  );
  const phone = await arrive({ ...PHONE, ...JAPANESE }, "touch");
  const laptop = await arrive({ viewport: { width: 1280, height: 800 } });
  for (const visitor of [phone, laptop]) {
    for (const path of [`/performances/${demo}`, deep.path]) {
      await visitor.page.goto(path);
      await visitor.mapIsAwake();
      await expectHallOnFirstScreen(visitor.page);
    }
  }
  await inspect(laptop.page, "map-first-screen");
  await laptop.choose(20, 12);

  const seat = phone.page.locator(".map-canvas .seat").nth(492);
  await seat.tap();
  await expect(seat).not.toBeChecked();
  expect(await widthOf(seat)).toBeGreaterThanOrEqual(24);
  await seat.tap();
  await expect(seat).toBeChecked();
});
