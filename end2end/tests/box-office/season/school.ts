// A school's matinée, from the first call to the bank transfer.

import { expect } from "@playwright/test";
import { theMailTo } from "../../../support/mail";
import { newAddress } from "../../../support/scene";
import { type House, mailInEnglish, openMap, seesFigures } from "./house";
import { SCHOOL, schoolBill, yen } from "./plan";

export async function bookTheSchool(house: House) {
  const { stack, seller } = house;
  const { page } = seller;
  const [address, quoted, owed] = [newAddress(), yen(schoolBill(SCHOOL.asked)), yen(schoolBill(SCHOOL.coming))];
  const paper = page.getByRole("article");

  await openMap(house, SCHOOL.date);
  await seller.follow("Group");
  await seller.fill({
    "Number of seats together": `${SCHOOL.asked}`,
    Name: "Quayside School",
    "Email (optional)": address,
    "Agreed price a seat": `${SCHOOL.price}`,
    "Free places": `${SCHOOL.teachers}`,
  });
  await mailInEnglish(seller);
  await seller.press("See the seats and the total");
  await seller.sees(new RegExp(`${SCHOOL.asked} seats.*${quoted}`));
  await seller.press("Make the provisional booking");
  await expect(page.locator(".heading .badge")).toHaveText("Provisional");
  expect((await theMailTo(stack, address, "Provisional booking")).Text).toContain(quoted);

  await seller.follow("Quote");
  await seller.press("Issue the quote");
  await expect(paper).toContainText("To Quayside School");
  await expect(paper.locator(".sum")).toHaveText(quoted);

  await seller.follow(/The group$/);
  await seller.fill({ "Seats in all, with the free places": `${SCHOOL.coming}` });
  await seller.press("See what changes");
  await seller.sees(`The total goes from ${quoted} to ${owed}.`);
  await seller.press(`Set the count to ${SCHOOL.coming}`);
  await seller.sees(`The group now has ${SCHOOL.coming} seats.`);

  await seller.follow("Invoice");
  await seller.press("Issue the invoice");
  await expect(paper.locator(".sum")).toHaveText(owed);
  await expect(paper).toContainText("Pay to");

  await seller.follow(/The group$/);
  await seller.follow("Payments, tickets and contact details");
  await seller.press("Record a transfer");
  await seller.sees(`Recorded ${owed}`);
  await seesFigures(seller, { "Paid so far": owed, Due: yen(0) });
  await expect(page.getByRole("link", { name: "Print tickets" })).toBeVisible();
  await theMailTo(stack, address, "Booking confirmed");
}
