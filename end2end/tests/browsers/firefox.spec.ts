import { expect, test } from "../../support/fixtures";
import { newPerformance, PASSWORD, startNow } from "../../support/scene";

test("a customer books and cancels, the desk sells and the door admits", async ({ stack, arrive }) => {
  const { id, path } = await newPerformance(stack);

  const customer = await arrive();
  await customer.page.goto("/auth/sign-up");
  await customer.fill({ Name: "A customer", Email: customer.address, Password: PASSWORD });
  await customer.press("Create account");
  await expect(customer.page.getByRole("link", { name: "My bookings" })).toBeVisible();
  await customer.page.goto(path);
  await customer.choose(2, 3, 4);
  await customer.sees("¥12,000");
  await customer.press("Hold these seats");
  await customer.press("Confirm booking");
  await customer.sees("Your seats are booked");
  await customer.follow("Cancel booking");
  await customer.press("Cancel 2 tickets");
  await customer.sees("This booking is cancelled");

  const operator = await arrive();
  await operator.signIn("operator@example.com", stack.demoPassword);
  await operator.page.goto(`/admin${path}/sell`);
  await operator.choose(2, 4);
  await operator.fill({ Name: "Walk-up guest" });
  await operator.press("Sell these seats");
  await operator.sees("Sold");

  startNow(stack, id);
  await operator.page.goto(`/door/${id}`);
  await operator.fill({ "Scan a ticket or type a name": "walk-up" });
  await operator.press("Go");
  await operator.press("Check in");
  await operator.sees(/Admit 1.*1 of 1 checked in/);
});
