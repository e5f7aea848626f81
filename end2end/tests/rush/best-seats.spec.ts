import { expect, PHONE, test } from "../../support/fixtures";
import { inspect } from "../../support/inspect";
import { newPerformance } from "../../support/scene";

test("two seats together take one tap, and the desk finds the next best", async ({ stack, arrive }) => {
  const performance = await newPerformance(stack);
  const [customer, desk] = [await arrive(PHONE, "touch"), await arrive()];
  await customer.signUp();
  await customer.page.goto(performance.path);
  await customer.press("2 seats together");
  await customer.sees(/Review your seats.*Stalls, row 1, seat 12.*Stalls, row 1, seat 13/);

  await desk.signIn("admin@example.com", stack.demoPassword);
  await desk.page.goto(`/admin${performance.path}/sell`);
  await desk.press("3 seats together");
  await desk.sees("3 seats¥18,000");
  await desk.fill({ Name: "Walk-up guest" });
  await desk.press("Sell these seats");
  await desk.sees("Sold.");
});

test("a party that no row can seat is offered the nearest split", async ({ stack, arrive }) => {
  const performance = await newPerformance(stack, { rows: 2, seatsPerRow: 3 });
  const customer = await arrive(PHONE, "touch");
  await customer.signUp();
  await customer.page.goto(performance.path);
  await customer.press("4 seats together");
  await customer.sees("We cannot find 4 seats side by side");
  await expect(customer.page.locator(".seat:checked")).toHaveCount(4);
  await customer.mapIsAwake();
  await inspect(customer.page, "split");
  await customer.press("Hold these seats");
  await customer.sees(/Review your seats.*¥24,000/);
});
