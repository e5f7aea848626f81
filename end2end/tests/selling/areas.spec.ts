// Unreserved places: beside seats, and in a hall of their own.

import { expect, PHONE, test } from "../../support/fixtures";
import { inspect } from "../../support/inspect";
import { daysAhead, newPerformance } from "../../support/scene";

test("an area is added beside seats, and sold online and at the desk", async ({ stack, arrive }) => {
  const { id, path } = await newPerformance(stack, { rows: 2, seatsPerRow: 8 });
  const [desk, customer] = [await arrive(PHONE, "touch"), await arrive(PHONE, "touch")];
  await desk.signIn("operator@example.com", stack.demoPassword);
  const performance = await desk.page.request.get(`/api/v1/performances/${id}`);
  await desk.page.goto(`/admin/halls/${((await performance.json()) as { hall_id: string }).hall_id}/areas`);
  await desk.fill({ "Name of the area": "Floor", Capacity: "5", Category: "Standard" });
  await desk.press("Save the area");
  await expect(desk.page.getByRole("link", { name: "Floor" })).toBeVisible();
  await inspect(desk.page, "hall-areas");

  const { page } = customer;
  await customer.signUp();
  await expect(async () => {
    await page.goto(path);
    await expect(page.locator(".area-count")).toHaveText("5 left", { timeout: 500 });
  }).toPass();
  await expect(page.locator(".map-canvas .seat")).toHaveCount(16);
  await customer.choose(1, 1);
  await page.getByLabel("Places in Floor").selectOption({ label: "2" });
  await expect(page.locator(".seat-bar-total")).toContainText(/3 seats.*¥18,000/);

  await desk.page.goto(`/admin/performances/${id}/sell`);
  await desk.mapIsAwake();
  await desk.fill({ "Places in Floor": "2" });
  await inspect(desk.page, "sell-area");
  await desk.press("Cash ¥12,000");
  await desk.sees("Sold. Recorded ¥12,000 (Cash).");

  await expect(page.locator(".area-count")).toHaveText("3 left");
  await expect(page.locator(".area option:enabled")).toHaveCount(4);
  await page.reload();
  await inspect(page, "map-with-area");
  await page.locator(".seat-bar .primary").tap();
  await page.locator("#order-button").tap();
  await expect(page.locator(".ticket-seat")).toContainText([/Stalls/, /Entry number\s*3/, /Entry number\s*4/]);
  await inspect(page, "entry-numbers");
});

test("an unreserved hall has no map, and sells without JavaScript", async ({ stack, arrive }) => {
  const staff = await arrive(PHONE, "touch");
  await staff.signIn("operator@example.com", stack.demoPassword);
  await staff.page.goto("/admin/halls/unreserved");
  await staff.page.locator("#field-name").fill("Club");
  await staff.fill({ Capacity: "80" });
  await inspect(staff.page, "unreserved-hall");
  await staff.page.locator("main form .primary").tap();
  await staff.page.waitForURL(/\/areas$/);
  const create = async (path: string, data: object) => {
    const response = await staff.page.request.post(`/api/v1/${path}`, { data });
    await expect(response).toBeOK();
    return ((await response.json()) as { id: string }).id;
  };
  const id = await create("performances", {
    hall_id: staff.page.url().split("/").at(-2),
    show_id: await create("shows", { title: "One night only" }),
    starts_at: `${daysAhead(200)}T19:00`,
    status: "published",
    prices: { "General admission": 3000 },
  });
  await staff.page.goto(`/performances/${id}`);
  await expect(staff.page.locator(".map")).toHaveCount(0);
  await inspect(staff.page, "only-areas");

  const customer = await arrive({ ...PHONE, javaScriptEnabled: false }, "touch");
  const { page } = customer;
  await customer.signUp();
  await page.goto(`/performances/${id}`);
  await page.getByLabel("Places in General admission").selectOption({ label: "2" });
  await page.locator(".seat-bar .primary").tap();
  await customer.sees("¥6,000");
  await page.locator("#order-button").tap();
  await expect(page.locator(".ticket-seat")).toContainText([/Entry number\s*1/, /Entry number\s*2/]);
  await expect(staff.page.locator(".area")).toContainText("78 left");
});
