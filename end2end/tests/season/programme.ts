// Scheduling the season's dates, and changing them.

import { expect } from "@playwright/test";
import { inspect } from "../../support/inspect";
import { theMailTo } from "../../support/mail";
import { daysAhead } from "../../support/scene";
import type { Stack } from "../../support/stack";
import type { Visitor } from "../../support/visitor";

/** Opens one of the run's dates, counted from 0, on one of its tabs. */
export async function openDate(operator: Visitor, index: number, tab: string) {
  await operator.follow("Performances");
  await operator.page
    .getByRole("row")
    .nth(index + 1)
    .getByRole("link")
    .first()
    .click();
  await operator.follow(tab);
}

export async function scheduleTheRun(operator: Visitor) {
  const { page } = operator;
  await operator.follow("Performances");
  await operator.follow("Create a show");
  await operator.fill({ Title: "Twelfth Night", Description: "Twins, a shipwreck and yellow stockings." });
  await operator.press("Create the show");
  await inspect(page, "show");

  await operator.follow("Schedule dates");
  await operator.fill({
    Standard: "5,500",
    Balcony: "4000",
    Premium: "9000",
    "First day": daysAhead(20),
    "Last day": daysAhead(25),
  });
  const ticks = page.locator("#preview").getByRole("checkbox");
  await expect(ticks).toHaveCount(6);
  await expect(page.locator("#preview h2")).toHaveText("0 dates");
  await operator.press("All");
  await expect(page.locator("#preview h2")).toHaveText("6 dates");
  await ticks.last().uncheck();
  await expect(page.locator("#preview h2")).toHaveText("5 dates");
  await inspect(page, "schedule");
  await operator.press("Schedule and publish");
  await expect(page.getByRole("row", { name: "On sale" })).toHaveCount(5);

  await operator.follow("Change all dates");
  await operator.fill({ Standard: "6,000" });
  await operator.press("Preview the changes");
  await expect(page.getByRole("row", { name: "¥5,500 → ¥6,000" })).toHaveCount(5);
  await inspect(page, "change-run");
  await operator.press("Change 5 dates");
  await operator.sees("Changed 5 dates.");
  await inspect(page, "run");

  await openDate(operator, 0, "Block seats");
  await operator.mapIsAwake();
  await page.locator(".map-canvas text.row", { hasText: /^J$/ }).first().click();
  await operator.sees("32 seats");
  await operator.fill({ "Name of the block": "camera" });
  await page.getByLabel("For every coming date of this run").check();
  await operator.press("Block");
  await operator.sees("camera: 32 seats");
  await operator.choose("J", 1, 2);
  await inspect(page, "blocks");
  await operator.press("Release");
  await operator.sees("camera: 30 seats");

  await openDate(operator, 4, "Overview");
  await operator.follow("Copy to other dates");
  await operator.fill({ "First day": daysAhead(27) });
  await operator.press("Save as drafts");
  await openDate(operator, 5, "Overview");
  await expect(page.locator(".figures")).toHaveText("Free968Held0Booked0Blocked32Hall1,000");
  for (const [button, badge] of [
    ["Publish", "On sale"],
    ["Pause the sale", "Sale paused"],
    ["Resume the sale", "On sale"],
  ] as const) {
    await operator.press(button);
    await expect(page.locator(".heading .badge")).toHaveText(badge);
  }
}

export async function changeAndCancelDates(stack: Stack, operator: Visitor, customer: Visitor) {
  const { page } = operator;
  await openDate(operator, 0, "Time and prices");
  await operator.sees("Changing it mails 2 people");
  await operator.fill({ Starts: `${daysAhead(20)}T18:30` });
  await inspect(page, "edit-performance");
  await operator.press("Save");
  expect((await theMailTo(stack, customer.address, "New time")).Text).toMatch(/Was: .*19:00\s+Is now: .*18:30/);
  await expect(page.locator(".figures")).toContainText("Booked5Blocked29");
  await inspect(page, "dashboard");

  await openDate(operator, 2, "Overview");
  await operator.follow("Cancel the performance");
  await operator.sees("Cancels 1 booking and mails 1 person");
  await operator.fill({ Reason: "The harbour has flooded." });
  await inspect(page, "cancel-performance");
  await operator.press("Cancel the performance");
  expect((await theMailTo(stack, "party@example.com", "Performance cancelled")).Text).toContain(
    "The harbour has flooded.",
  );
  await operator.follow("Performances");
  await inspect(page, "performances");
}
