import { expect, PHONE, test } from "../../support/fixtures";
import { holdStill, inspect } from "../../support/inspect";
import { daysAhead, newPerformance, PASSWORD } from "../../support/scene";
import type { Visitor } from "../../support/visitor";

const waiting_room = { shoppers: 1 };

async function takeTheOnlyTurn(customer: Visitor, performance: string) {
  await customer.signUp();
  const place = await customer.page.request.post(`/api/v1/performances/${performance}/waiting-room`);
  expect(await place.json()).toMatchObject({ status: "inside" });
}

for (const javaScriptEnabled of [true, false]) {
  test(`a customer queues, is let in and books, ${javaScriptEnabled ? "with" : "without"} JavaScript`, async ({
    stack,
    arrive,
  }) => {
    const performance = await newPerformance(stack, { terms: { waiting_room } });
    const [first, customer] = [await arrive(), await arrive({ javaScriptEnabled })];
    await takeTheOnlyTurn(first, performance.id);

    await customer.page.goto(performance.path);
    await customer.follow("Sign in to take a place");
    await customer.follow("Create an account");
    await customer.fill({ Name: "A customer", Email: customer.address, Password: PASSWORD });
    await customer.press("Create account");
    await customer.sees(/Your place in the queue\s*1/);

    // Booking ends a turn, and the page finds that out by itself.
    await first.book(performance.id, { count: 2 });
    await customer.sees("It is your turn");
    await customer.choose(4, 1, 2);
    await customer.press("Hold these seats");
    await customer.press("Confirm booking");
    await customer.sees("Your seats are booked");
  });
}

test("a place in the queue is updated without a reload, which would interrupt a screen reader", async ({
  stack,
  arrive,
}) => {
  const performance = await newPerformance(stack, { terms: { waiting_room } });
  const [ahead, customer] = [await arrive(), await arrive()];
  const [{ page }, room] = [customer, `/api/v1/performances/${performance.id}/waiting-room`];
  await takeTheOnlyTurn(await arrive(), performance.id);
  await ahead.signUp();
  await expect(await ahead.page.request.post(room)).toBeOK();
  await customer.signUp();

  const asked = page.waitForResponse(
    (answer) => answer.url().includes("/waiting/") && !answer.request().isNavigationRequest(),
  );
  await page.goto(`/waiting/${performance.id}`);
  await asked;
  const leave = page.getByRole("button", { name: "Leave the queue" });
  await leave.focus();
  await expect(page.getByRole("status")).toContainText(/Your place in the queue\s*2/);
  await expect(await ahead.page.request.delete(room)).toBeOK();

  await expect(page.getByRole("status")).toContainText(/Your place in the queue\s*1/);
  await expect(leave).toBeFocused();
});

test("the waiting room counts down to the opening, and a queue can be left", async ({ stack, arrive }) => {
  const coming = await newPerformance(stack, { terms: { waiting_room, sale_opens_at: `${daysAhead(10)}T10:00` } });
  const busy = await newPerformance(stack, { terms: { waiting_room } });
  await takeTheOnlyTurn(await arrive(), busy.id);
  const customer = await arrive({ ...PHONE, colorScheme: "dark" }, "touch");
  const { page } = customer;
  await holdStill(page, "**/waiting/*");

  await page.goto(`/waiting/${coming.id}`);
  await inspect(page, "room-signed-out");
  await customer.signUp();
  await page.reload();
  await customer.sees(/The sale opens in \d+ days.*You are signed in and ready/);
  await inspect(page, "room-early");

  await page.goto(`/waiting/${busy.id}`);
  await customer.sees("About 10 minutes to go");
  await inspect(page, "room-queued");
  await customer.press("Leave the queue");
  await customer.sees("You have left the queue");
});
