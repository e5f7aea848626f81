import { expect, PHONE, test } from "../support/fixtures";
import { inspect } from "../support/inspect";
import { newPerformance } from "../support/scene";
import { widthOf } from "../support/visitor";

test("a seat reads its place, price and state, and the bar keeps the total", async ({ stack, arrive }) => {
  const customer = await arrive();
  await customer.page.goto((await newPerformance(stack)).path);
  await expect(customer.seat(3, 12)).toHaveAccessibleName("Stalls, row 3, seat 12, 6,000 yen, free");
  await customer.choose(3, 12, 13);
  await customer.sees("2 seats¥12,000");
  await customer.press("Remove Stalls 3 · 12");
  await expect(customer.seat(3, 12)).not.toBeChecked();
  await customer.sees("1 seat¥6,000");
});

test("the map zooms, and dragging pans it without choosing a seat", async ({ stack, arrive }) => {
  const customer = await arrive();
  const { page } = customer;
  await page.goto((await newPerformance(stack, { seatsPerRow: 40 })).path);
  await customer.mapIsAwake();
  const seat = customer.seat(2, 20);
  const fitted = await widthOf(seat);
  await customer.press("Zoom in");
  expect(await widthOf(seat)).toBeCloseTo(fitted * 1.5, 0);

  const { x, y } = (await seat.boundingBox()) ?? { x: 0, y: 0 };
  await seat.hover({ position: { x: 10, y: 10 } });
  await page.mouse.down();
  await page.mouse.move(x + 110, y + 10, { steps: 4 });
  await page.mouse.up();
  expect((await seat.boundingBox())?.x).toBeCloseTo(x + 100, -1);
  await expect(page.locator(".seat:checked")).toHaveCount(0);
  await customer.press("Fit");
  expect(await widthOf(seat)).toBeCloseTo(fitted, 0);
});

test("on a phone, a tap zooms in before it chooses, and a pinch zooms", async ({ stack, arrive }) => {
  const customer = await arrive(PHONE, "touch");
  await customer.page.goto((await newPerformance(stack, { rows: 20 })).path);
  await customer.mapIsAwake();
  const seat = customer.seat(4, 12);
  await seat.tap();
  await expect(seat).not.toBeChecked();
  const zoomed = await widthOf(seat);
  expect(zoomed).toBeGreaterThanOrEqual(24);

  const touch = await customer.page.context().newCDPSession(customer.page);
  const y = (await seat.boundingBox())?.y ?? 0;
  const fingers = (gap: number) => [-gap, gap].map((offset) => ({ x: 195 + offset, y }));
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(40) });
  for (const gap of [60, 70, 80, 90])
    await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(gap) });
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect.poll(() => widthOf(seat)).toBeGreaterThan(zoomed * 1.2);
});

test("a 50,000-seat hall opens on its zones and is booked from a phone", async ({ stack, arrive }) => {
  const performance = await newPerformance(stack, { rows: 200, seatsPerRow: 250 });
  const customer = await arrive(PHONE, "touch");
  await customer.signUp();
  await customer.page.goto(performance.path);
  await expect(customer.page.locator("input.seat")).toHaveCount(0);
  await inspect(customer.page, "large-hall");

  await customer.press(/^1 Stalls, rows 1–/);
  await customer.choose(3, 7);
  await customer.press("All zones");
  await customer.press(/Stalls, rows \d+–200, seats \d+–250/);
  await customer.choose(199, 249);
  await customer.sees("2 seats¥12,000");
  await customer.press("Hold these seats");
  await customer.press("Confirm booking");
  await expect(customer.page.getByRole("article")).toHaveCount(2);
  await expect(customer.page.getByRole("article", { name: "Stalls, row 199, seat 249" })).toBeVisible();
});
