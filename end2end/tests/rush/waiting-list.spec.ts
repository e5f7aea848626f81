import { expect, PHONE, test } from "../../support/fixtures";
import { inspect } from "../../support/inspect";
import { linkIn, theMailTo } from "../../support/mail";
import { newPerformance } from "../../support/scene";

test("a customer waits for a sold-out performance, is mailed an offer and books it", async ({ stack, arrive }) => {
  const performance = await newPerformance(stack, { rows: 1, seatsPerRow: 2 });
  const [owner, customer, admin] = [await arrive(), await arrive(PHONE, "touch"), await arrive()];
  const { page } = customer;
  await owner.signUp();
  const booking = await owner.book(performance.id, { count: 2 });

  await customer.signUp();
  await page.goto(performance.path);
  await customer.follow("Join the waiting list");
  await customer.press("Join the waiting list");
  await customer.sees("You are number 1 on the list, for 2 seats");
  await inspect(page, "waiting-list");
  await customer.follow("My bookings");
  await customer.sees("Number 1 on the waiting list");
  await inspect(page, "bookings-waiting");

  await expect(await owner.page.request.delete(`/api/v1/bookings/${booking}`)).toBeOK();
  const mail = await theMailTo(stack, customer.address, "Seats for you");
  expect(mail.Text).toContain("Stalls, row 1, seat 2");
  await admin.signIn("admin@example.com", stack.demoPassword);
  await admin.page.goto(`/admin${performance.path}/waiting-list`);
  await expect(admin.page.getByRole("row", { name: customer.address })).toContainText("Offered until");
  await inspect(admin.page, "staff-waiting-list");

  await page.goto(linkIn(mail));
  await customer.press("Confirm booking");
  await customer.sees("2 seats · ¥12,000 to pay");
  await admin.page.reload();
  await expect(admin.page.getByRole("row", { name: customer.address })).toContainText("Booked");
});
