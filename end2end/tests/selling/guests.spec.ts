// Booking without an account.

import { expect, PHONE, test } from "../../support/fixtures";
import { inspect } from "../../support/inspect";
import { linkIn, theMailTo } from "../../support/mail";
import { newPerformance, PASSWORD } from "../../support/scene";

test("a new visitor has a ticket four screens from the show, and keeps it without a password", async ({
  stack,
  arrive,
}) => {
  const performance = await newPerformance(stack, { rows: 2, seatsPerRow: 6 });
  const [guest, elsewhere] = [await arrive(PHONE, "touch"), await arrive(PHONE, "touch")];
  const { page, address } = guest;
  const tickets = /^QR code for Stalls, row 2/;
  await page.goto("/");
  await guest.follow(performance.title);
  const screens: string[] = [];
  page.on("domcontentloaded", () => screens.push(page.url()));

  await test.step("the map, the review, the code, the ticket", async () => {
    await guest.follow(/^Choose seats/);
    await guest.choose(2, 3, 4);
    await guest.press("Hold these seats");
    await guest.sees("You need no account to book");
    await inspect(page, "guest-review", { fullPage: true });
    await page.locator('[name="answers[name]"]').fill("山田 あき");
    await page.locator('[name="answers[email]"]').fill(address);
    await guest.press("Confirm booking");

    await guest.sees(`We have mailed a code of six digits to ${address}`);
    await inspect(page, "guest-code");
    const mail = await theMailTo(stack, address, "is the code for your booking");
    await guest.fill({ "Confirmation code": mail.Subject.slice(0, 6) });
    await guest.press("Get my tickets");
    await expect(page.getByRole("img", { name: tickets })).toHaveCount(2);
    expect(screens).toHaveLength(4);
  });

  await test.step("the mail's link cancels a ticket in another browser", async () => {
    await elsewhere.page.goto(linkIn(await theMailTo(stack, address, "Booking confirmed")));
    await elsewhere.follow("Cancel this ticket: Stalls, row 2, seat 4");
    await elsewhere.press("Cancel 1 ticket");
    await elsewhere.sees("¥6,000 to pay");
    await elsewhere.follow("My bookings");
    await inspect(elsewhere.page, "guest-bookings");
  });

  await test.step("an account that is opened later has the booking", async () => {
    await elsewhere.follow("Create an account");
    await elsewhere.fill({ Name: "山田 あき", Email: address, Password: PASSWORD });
    await elsewhere.press("Create account");
    await elsewhere.sees("Your account is open");
    await elsewhere.page.goto(linkIn(await theMailTo(stack, address, "Confirm your address")));
    await elsewhere.follow("My bookings");
    await elsewhere.sees(performance.title);
  });
});
