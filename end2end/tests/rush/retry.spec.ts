import { expect, test } from "../../support/fixtures";
import { newPerformance } from "../../support/scene";

test("a refused confirmation is sent again with the same key, and the page says so", async ({ stack, arrive }) => {
  const [performance, customer] = [await newPerformance(stack), await arrive()];
  await customer.signUp();
  await customer.page.goto(performance.path);
  await customer.press("2 seats together");
  await customer.reviewIsAwake();

  const refusals = [
    { status: 429, code: "rate_limited", detail: "Too many.", retry_after: 1 },
    { status: 503, code: "overloaded", detail: "Very busy." },
  ];
  const keys: (string | null)[] = [];
  let letThrough = () => {};
  const noticeWasSeen = new Promise<void>((resolve) => (letThrough = resolve));
  await customer.page.route("**/api/actions/confirm", async (route) => {
    keys.push(new URLSearchParams(route.request().postData() ?? "").get("key"));
    const refusal = refusals.shift();
    if (refusal) return route.fulfill({ status: refusal.status, json: refusal });
    await noticeWasSeen;
    await route.continue();
  });

  const key = await customer.page.locator("[name=key]").inputValue();
  await customer.press("Confirm booking");
  await customer.sees("The box office is busy. Trying again");
  letThrough();
  await customer.sees("Your seats are booked");
  expect(keys).toEqual([key, key, key]);
});
