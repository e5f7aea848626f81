// The season's sales, online and at the desk.

import { expect } from "@playwright/test";
import { inspect } from "../../support/inspect";
import { linkIn, mailsTo, theMailTo } from "../../support/mail";
import type { Stack } from "../../support/stack";
import type { Visitor } from "../../support/visitor";
import { openDate } from "./programme";

export async function sellAndMove(stack: Stack, operator: Visitor, customer: Visitor) {
  const { page } = operator;
  await customer.signUp();
  await customer.page.goto("/");
  await customer.follow("Twelfth Night");
  await customer.follow(/^Choose seats/);
  await customer.choose("K", 15);
  await customer.press("Hold these seats");
  await customer.press("Confirm booking");
  await customer.sees("Your seats are booked");

  await openDate(operator, 0, "Sell");
  await operator.choose("J", 10);
  await operator.fill({ Name: "Walk-up guest" });
  await operator.press("Sell these seats");
  await operator.sees("Blocked: Stalls, row J, seat 10 (“camera”)");
  await page.getByLabel("Use the blocked seats anyway").check();
  await operator.press("Sell these seats");
  await operator.sees("Sold.");

  await operator.follow("The map");
  await operator.choose("D", 10, 11, 12, 13, 14);
  await operator.fill({
    Name: "Phone party",
    "Phone (optional)": "000-1234-5678",
    "Email (optional)": "party@example.com",
    "Note for staff (optional)": "Arrives late",
  });
  await inspect(page, "sell");
  await operator.press("Sell these seats");
  const tickets = await page.request.get(linkIn(await theMailTo(stack, "party@example.com", "Booking confirmed")));
  expect(await tickets.text()).toContain("QR code for Stalls, row D, seat 14");
  await operator.press("Send the mail again");
  await expect.poll(() => mailsTo(stack, "party@example.com", "Booking confirmed")).toHaveLength(2);

  await operator.press("Move tickets");
  await operator.choose("D", 11, 12, 13, 14, 15);
  await inspect(page, "move");
  await operator.press("Move to these seats");
  await operator.sees("The tickets are moved");

  await tickOnly(operator, 15);
  await operator.press("Move tickets");
  await page.getByLabel("Date").selectOption({ index: 2 });
  await page.waitForURL(/date=/);
  await operator.choose("B", 9);
  await operator.press("Move to these seats");
  await expect(page.getByRole("region", { name: "Tickets" })).toContainText("Stalls, row B, seat 9");

  await operator.follow("Bookings");
  for (const [query, found] of [
    ["ＰＨＯＮＥ party", 2],
    ["12345678", 2],
    ["walk", 1],
    ["d-12", 1],
  ] as const) {
    await page.getByRole("searchbox").fill(query);
    await operator.press("Search");
    await expect(page.getByRole("row")).toHaveCount(found + 1);
  }
  await inspect(page, "search");

  await openDate(operator, 0, "Sell");
  const [tab] = await Promise.all([page.context().waitForEvent("page"), operator.seat("D", 12).click()]);
  await tab.waitForURL(/bookings/);
  await page.goto(tab.url());
  await tab.close();
  await tickOnly(operator, 14);
  await operator.press("Cancel tickets");
  await inspect(page, "cancel-tickets");
  await operator.press("Cancel 1 ticket");
  await expect(page.getByRole("region", { name: "History" }).locator("strong")).toHaveText([
    "Booked",
    "Sent the mail again",
    "Moved tickets",
    "Moved tickets",
    "Cancelled tickets",
  ]);
  await inspect(page, "booking");
}

async function tickOnly(operator: Visitor, seat: number) {
  const tickets = operator.page.getByRole("region", { name: "Tickets" });
  await tickets.waitFor();
  for (const ticket of await tickets.getByRole("checkbox").all()) await ticket.uncheck();
  await tickets.getByLabel(`Stalls, row D, seat ${seat}`).check();
}
