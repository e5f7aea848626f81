import { expect, PHONE, test } from "../../support/fixtures";
import { inspect } from "../../support/inspect";
import { newPerformance } from "../../support/scene";

test("one browser's hold, booking and cancelling appear in another's map, and in the desk's", async ({
  stack,
  arrive,
}) => {
  const performance = await newPerformance(stack);
  const [buyer, watcher, desk] = [await arrive(), await arrive(), await arrive()];
  await buyer.signUp();
  await desk.signIn("admin@example.com", stack.demoPassword);
  await desk.page.goto(`/admin${performance.path}/sell`);
  await watcher.page.goto(performance.path);
  await watcher.choose(1, 1);
  const shows = async (toWatcher: string, toDesk: string) => {
    await expect(watcher.seat(2, 5)).toHaveAccessibleName(`Stalls, row 2, seat 5, 6,000 yen, ${toWatcher}`);
    await expect(desk.seat(2, 5)).toHaveAccessibleName(`Stalls, row 2, seat 5, 6,000 yen, ${toDesk}`);
  };

  await buyer.page.goto(performance.path);
  await buyer.choose(2, 5);
  await buyer.press("Hold these seats");
  await shows("held", "held");
  await expect(watcher.seat(2, 5)).toBeDisabled();

  await buyer.press("Confirm booking");
  await shows("taken", "sold");
  await expect(desk.seat(2, 5)).toHaveRole("link");

  await buyer.follow("Cancel booking");
  await buyer.press("Cancel 1 ticket");
  await shows("free", "free");
  await desk.choose(2, 5);
  await watcher.choose(2, 5);
  await watcher.sees("2 seats¥12,000");
});

test("a chosen seat goes while the map is open: the rest stay chosen, and the nearest is offered", async ({
  stack,
  arrive,
}) => {
  const performance = await newPerformance(stack);
  const [customer, rival] = [await arrive(PHONE, "keyboard"), await arrive()];
  await customer.signUp();
  await customer.page.goto(performance.path);
  await customer.choose(1, 2, 3);

  await rival.signUp();
  await rival.book(performance.id, { seat_ids: [Number(await customer.seat(1, 3).getAttribute("value"))] });
  await customer.sees("Someone else was quicker: Stalls 1 · 3 has just gone.");
  await customer.sees("1 seat¥6,000");
  await expect(customer.seat(1, 4)).toBeFocused();
  await inspect(customer.page, "lost-seat");

  await customer.follow("Find the nearest");
  await expect(customer.seat(1, 2)).toBeChecked();
  await customer.sees(/Take Stalls, row \d, seat \d instead/);
});

test("a customer's own hold is not taken for someone else's while the next page is slow", async ({ stack, arrive }) => {
  const [performance, customer] = [await newPerformance(stack), await arrive()];
  const { page } = customer;
  await customer.signUp();
  await page.goto(performance.path);
  await customer.choose(1, 1);
  const other = Number(await customer.seat(4, 1).getAttribute("value"));
  // An answer with no content leaves the browser on the map.
  await page.route("**/api/actions/hold", async (route) => {
    await route.fetch({ maxRedirects: 0 });
    await route.fulfill({ status: 204 });
  });
  const hold = page.getByRole("button", { name: "Hold these seats" });
  await Promise.all([page.waitForResponse("**/api/actions/hold"), hold.click({ noWaitAfter: true })]);

  await customer.book(performance.id, { seat_ids: [other] });
  // A locator would wait for that navigation, which Playwright never sees end.
  const has = (selector: string) => page.evaluate((wanted) => document.querySelector(wanted) !== null, selector);
  await expect.poll(() => has(`.map-canvas [value="${other}"]:disabled`)).toBe(true);
  expect(await has('.map-canvas [aria-label^="Stalls, row 1, seat 1,"]:checked')).toBe(true);
});
