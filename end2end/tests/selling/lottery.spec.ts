// A lottery from its opening to a ticket, and the manual's script against its draw.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, PHONE, test } from "../../support/fixtures";
import { inspect } from "../../support/inspect";
import { theMailTo } from "../../support/mail";
import { daysAhead, newPerformance } from "../../support/scene";

const SEED = "123456 春";

/** What the script in a page of the manual prints. */
function repeatDraw(manual: string, list: string) {
  const text = readFileSync(join(test.info().project.testDir, "../../docs/box-office", manual), "utf8");
  const [script, file] = [test.info().outputPath("draw.mjs"), test.info().outputPath("list.txt")];
  writeFileSync(script, /```js\n([^]*?)```/.exec(text)?.[1] ?? "");
  writeFileSync(file, list);
  return execFileSync(process.execPath, [script, file, SEED], { encoding: "utf8" }).trim().split("\n");
}

test("a lottery is entered, drawn, accepted and repeated from its list", async ({ stack, arrive }) => {
  const { id, path } = await newPerformance(stack, { rows: 4, seatsPerRow: 8 });
  const staff = await arrive(PHONE, "touch");
  await staff.signIn("operator@example.com", stack.demoPassword);
  await staff.page.goto(`/admin/performances/${id}/lottery`);
  await staff.fill({ "Entries close": `${daysAhead(7)}T23:59`, "Source of the seed": "Next week’s winning number" });
  await inspect(staff.page, "lottery-open");
  await staff.press("Open a lottery");
  await staff.sees("The lottery is taking entries.");
  const lottery = staff.page.url().split("/").pop() ?? "";

  const fan = await arrive(PHONE, "touch");
  await fan.signUp();
  await fan.page.goto(path);
  await fan.follow("See the lottery");
  await fan.press("Enter the lottery");
  await fan.sees("Your number is 1.");
  await fan.page.getByLabel("Seats", { exact: true }).selectOption("2");
  await fan.press("Change my entry");
  await fan.sees("2 seats");
  await inspect(fan.page, "lottery-entry");

  // Enough others for the order to be no coincidence, and few enough for everyone to win.
  stack.sql(`with others as (insert into account (id, name)
                             select uuidv7(), 'Other' from generate_series(2, 15) returning id),
                  counted as (update lottery set entries = 15, last_number = 15 where id = '${lottery}')
             insert into lottery_entry (lottery_id, number, place, customer_id, count, choices)
             select '${lottery}', number, number, id, 2, '[{"date": 1, "category": null}]'
             from (select id, 1 + row_number() over () as number from others) as numbered`);
  await staff.follow("Close entries now");
  await staff.press("Close entries now");
  await staff.sees("the list is published");
  await staff.follow("Make the draw");
  await staff.fill({ Seed: SEED, "Seed again": SEED });
  await inspect(staff.page, "lottery-draw");
  await staff.press("Make the draw");
  await staff.sees("Entries: 15 · 30 seats");
  await inspect(staff.page, "lottery-drawn");

  await theMailTo(stack, fan.address, "You have won");
  await fan.page.goto("/bookings");
  await inspect(fan.page, "lottery-my-bookings");
  await fan.follow(/^See my seats/);
  await inspect(fan.page, "lottery-win");
  await fan.press("Accept, and pay ¥12,000 at the door");
  await fan.sees("Your seats are booked");

  await fan.page.goto(`/lottery/${lottery}`);
  await fan.follow("All results");
  await inspect(fan.page, "lottery-results");
  const list = await fan.download("Download the list of 15");
  const hash = await fan.page.locator("main code").first().innerText();
  const order = await fan.page.locator('td[data-label="Entry number"]').allTextContents();
  expect(order).toHaveLength(15);
  for (const manual of ["lotteries.md", "ja/lotteries.md"]) expect(repeatDraw(manual, list)).toEqual([hash, ...order]);

  await staff.follow("End the lottery");
  await staff.press("End the lottery");
  await staff.sees("The lottery has ended.");
});
