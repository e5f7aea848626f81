// A regular rings, and the desk knows her by the time that she has said her name.

import { randomInt } from "node:crypto";
import { expect } from "@playwright/test";
import { type House, openMap, seesFigures, sellForCash } from "./house";
import { CALLER, PRICE, yen } from "./plan";

export async function serveARegular(house: House) {
  const { seller } = house;
  const { page } = seller;
  const [surname, phone] = [`Ashby${randomInt(1e6, 1e7)}`, "000-5550-0101"];
  await page.goto("/admin/customers/new");
  await seller.fill({ Name: `Nora ${surname}`, "Phone (optional)": phone, Notes: "Likes the aisle." });
  await seller.press("Add a customer");
  await seller.sees("The customer has been added.");
  const record = page.url();

  await openMap(house, CALLER.date);
  await seller.choose(8, ...CALLER.seats);
  await page.getByLabel("Returning customer").pressSequentially(surname.toLowerCase());
  await expect(page.locator("#customer-matches li")).toHaveText([/Nora Ashby.*Likes the aisle/]);
  await seller.press("That’s them");
  await expect(page.getByLabel("Phone (optional)")).toHaveValue(phone);
  await sellForCash(house, CALLER.seats);

  await page.goto(record);
  await expect(page.getByRole("row", { name: house.title })).toContainText(`${CALLER.seats.length} tickets`);
  await seesFigures(seller, { "Paid, less refunds": yen(CALLER.seats.length * PRICE) });
}
