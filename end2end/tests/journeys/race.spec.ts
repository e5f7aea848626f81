import { expect, test } from "../../support/fixtures";
import { newPerformance } from "../../support/scene";

test("two browsers race for a seat, and the loser is helped to another", async ({ stack, arrive }) => {
  const performance = await newPerformance(stack);
  const [left, right] = [await arrive(), await arrive()];
  for (const [customer, own] of [
    [left, 4],
    [right, 6],
  ] as const) {
    await customer.signUp();
    // Without the live feed, neither hears of the other before pressing.
    await customer.page.route("**/live", (route) => route.abort());
    await customer.page.goto(performance.path);
    await customer.choose(2, own, 5);
  }

  await Promise.all([left, right].map((customer) => customer.press("Hold these seats")));
  for (const customer of [left, right]) await customer.sees(/Review your seats|Someone else was quicker/);
  const [winner, loser] = left.page.url().includes("/checkout/") ? [left, right] : [right, left];

  await loser.sees("Stalls, row 2, seat 5 has just gone");
  await expect(loser.seat(2, loser === left ? 4 : 6)).toBeChecked();
  await expect(loser.seat(2, 5)).toBeDisabled();
  // The winner's other seat may look free for a second more.
  const offer = `Take Stalls, row 2, seat ${loser === left ? 3 : 7} instead`;
  await expect(async () => {
    await loser.page.reload();
    expect(await loser.page.getByRole("link", { name: offer }).count()).toBe(1);
  }).toPass({ timeout: 20_000 });
  await loser.mapIsAwake();
  await loser.follow(offer);
  await expect(loser.page.locator(".seat:checked")).toHaveCount(2);
  await loser.mapIsAwake();
  await loser.press("Hold these seats");

  for (const customer of [winner, loser]) {
    await customer.press("Confirm booking");
    await customer.sees("2 seats · ¥12,000 to pay");
  }
  const contested = { name: "QR code for Stalls, row 2, seat 5" };
  await expect(winner.page.getByRole("img", contested)).toBeVisible();
  await expect(loser.page.getByRole("img", contested)).toHaveCount(0);
});
