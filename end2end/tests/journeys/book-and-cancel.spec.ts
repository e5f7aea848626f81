import { expect, test } from "../../support/fixtures";
import { theMailTo } from "../../support/mail";
import { newPerformance, PASSWORD } from "../../support/scene";

test("a newcomer chooses seats, signs up, books, gets the mail and cancels", async ({ stack, arrive }) => {
  const performance = await newPerformance(stack);
  const customer = await arrive();
  const { page } = customer;

  await page.goto("/");
  await customer.follow(performance.title);
  await customer.follow(/^Choose seats/);
  await customer.choose(2, 3, 4, 5);
  await customer.press("Hold these seats");

  await customer.follow("Use your account and keep these seats");
  await customer.follow("Create an account");
  await customer.fill({ Name: "𠮷田 髙子", Email: customer.address, Password: PASSWORD });
  await customer.press("Create account");
  await customer.sees("Your account is open");
  await customer.sees("¥18,000");

  await customer.sees(/These seats are yours for (10:00|9:\d\d)/);
  await customer.press("Confirm booking");
  await customer.sees("Your seats are booked");
  await expect(page.getByRole("img", { name: /^QR code for Stalls, row 2/ })).toHaveCount(3);
  await customer.sees("𠮷田 髙子");
  await page.emulateMedia({ media: "print" });
  await expect(page.locator(".footer").getByText("ともしび劇場")).toBeVisible();
  await page.emulateMedia({ media: null });

  const mail = await theMailTo(stack, customer.address, "Booking confirmed");
  for (const body of [mail.Text, mail.HTML]) {
    expect(body).toContain("𠮷田 髙子");
    expect(body).toContain("Stalls, row 2, seat 4");
    expect(body).toContain("19:00");
  }
  expect(mail.Attachments.map((file) => file.FileName)).toEqual(["booking.ics"]);

  await customer.follow("Cancel this ticket: Stalls, row 2, seat 4");
  await customer.press("Cancel 1 ticket");
  await customer.sees("2 seats · ¥12,000 to pay");
  await theMailTo(stack, customer.address, "Tickets cancelled");

  await customer.follow("Cancel booking");
  await customer.press("Cancel 2 tickets");
  await customer.sees("This booking is cancelled");
  await theMailTo(stack, customer.address, "Booking cancelled");
  await page.goto(performance.path);
  await expect(page.locator(".seat:disabled")).toHaveCount(0);
});
