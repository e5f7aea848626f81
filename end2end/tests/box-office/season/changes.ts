// Plans change: one date is postponed, and the house of another is transferred.

import { expect } from "@playwright/test";
import { linkIn, theMailTo } from "../../../support/mail";
import { newAddress } from "../../../support/scene";
import { type House, mailInEnglish, openDate, openMap, seesFigures, sellForCash } from "./house";
import { NEW_START, POSTPONED, PRICE, TRANSFER, yen } from "./plan";

const ROW = 15;

export async function postponeADate(house: House) {
  const { stack, manager, seller } = house;
  const { page } = manager;
  const [keeper, leaver] = [await house.arrive(), await house.arrive()];
  await sellToAnAddress(house, POSTPONED.date, POSTPONED.leaver, "Lena Voss", leaver.address);
  await openMap(house, POSTPONED.date);
  await seller.choose(ROW, ...POSTPONED.toRing);
  await seller.fill({ Name: "Piet Smit", "Phone (optional)": "000-5550-0102" });
  await seller.press("Sell these seats");
  await seller.sees("Sold.");
  await keeper.signUp("Kay Ito");
  await keeper.book(house.dates[POSTPONED.date] ?? "", { count: POSTPONED.keeper });

  await openDate(house, POSTPONED.date, "Postpone");
  await manager.fill({ "New start": NEW_START, Reason: "A typhoon is coming." });
  await manager.press("Preview the mail");
  await expect(page.locator("#preview")).toContainText(/3 bookings and mails 2 people.*ring: 1 booking.*A typhoon/s);
  await manager.press("Postpone and send the mail");
  await manager.sees("Mail is on its way to 2 people.");

  await seller.page.goto(page.url());
  const calls = seller.page.getByRole("region", { name: "To ring" }).locator("tbody tr");
  await expect(calls).toHaveText([/Piet Smit.*000-5550-0102.*cancel at no cost/]);
  await seller.press(/^Mark as told: Piet Smit/);
  await expect(calls).toContainText("Told by The seller");

  await keeper.page.goto(linkIn(await theMailTo(stack, keeper.address, "New date")));
  await keeper.sees("A typhoon is coming.");
  await keeper.press("Keep my booking");
  await keeper.sees("Your booking is kept.");

  const paid = yen(POSTPONED.leaver.length * PRICE);
  await leaver.page.goto(linkIn(await theMailTo(stack, leaver.address, "New date")));
  await leaver.follow("Take a full refund");
  await leaver.sees(`You get ${paid} back.`);
  await leaver.press("Cancel and refund in full");
  await leaver.sees(/cancelled/i);

  await page.goto(house.show);
  await manager.follow("The run’s bookings");
  await page.getByRole("row", { name: "Lena Voss" }).getByRole("link").first().click();
  await manager.press("Paid back in cash");
  await manager.sees(`Recorded a refund of ${paid}.`);
}

export async function transferAHouse(house: House) {
  const { stack, manager } = house;
  const address = newAddress();
  await sellToAnAddress(house, TRANSFER.from, TRANSFER.seats, "Omar Reyes", address);

  await openDate(house, TRANSFER.from, "Transfer to another date");
  await manager.page.getByLabel("Transfer to", { exact: true }).selectOption(house.dates[TRANSFER.to] ?? "");
  await manager.fill({ Reason: "The set needs mending." });
  await manager.press("Preview the mail");
  await manager.press("Transfer and send the mail");
  await manager.sees("The transfer is done, and no booking is left on this date.");
  await manager.follow("The new date");
  await seesFigures(manager, { Booked: TRANSFER.seats.length });

  const { Text: letter } = await theMailTo(stack, address, "Moved to another date");
  expect(letter).toContain("The set needs mending.");
  for (const seat of TRANSFER.seats) expect(letter).toContain(`row ${ROW}, seat ${seat}`);
}

async function sellToAnAddress(house: House, date: number, seats: number[], name: string, address: string) {
  await openMap(house, date);
  await house.seller.choose(ROW, ...seats);
  await house.seller.fill({ Name: name, "Email (optional)": address });
  await mailInEnglish(house.seller);
  await sellForCash(house, seats);
}
