// The hall editor, by touch on a phone and by keyboard.

import { randomInt } from "node:crypto";
import type { Locator, Page } from "@playwright/test";
import { expect, PHONE, test } from "../../support/fixtures";
import { inspect } from "../../support/inspect";
import { newPerformance } from "../../support/scene";

const chair = (page: Page, name: string) => page.locator(`.chair[data-seat="${name}"]`);

/** Drags one finger between two points of the map, each given as shares of its width and height. */
async function stroke(map: Locator, from: [number, number], to: [number, number]) {
  await map.scrollIntoViewIfNeeded();
  const box = await map.boundingBox();
  if (!box) throw new Error("The map is not shown");
  const at = ([x, y]: [number, number]) => [{ x: box.x + x * box.width, y: box.y + y * box.height }];
  const browser = await map.page().context().newCDPSession(map.page());
  await browser.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(from) });
  await browser.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(to) });
  // The finger rests before it lifts. After a flick, Chromium would swallow the next tap.
  const timestamp = Date.now() / 1000 + 0.5;
  await browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp });
}

test("a hall of 600 with a balcony is drawn over a picture on a phone", async ({ stack, arrive }) => {
  const staff = await arrive(PHONE, "touch");
  const { page } = staff;
  const map = page.getByRole("application", { name: "Seat map" });
  await staff.signIn("operator@example.com", stack.demoPassword);
  await page.goto("/admin/halls");
  await staff.follow("Draw a hall");

  await staff.press("Trace");
  const picture = page.getByLabel("Picture to trace");
  await picture.setInputFiles({ name: "plan.png", mimeType: "image/png", buffer: Buffer.from("no picture") });
  await staff.sees("Choose a JPEG, PNG or WebP picture of up to 20 MB.");
  await picture.setInputFiles({ name: "plan.png", mimeType: "image/png", buffer: await page.screenshot() });
  await page.getByLabel("Opacity").fill("0.2");
  await expect(map.locator("canvas")).toHaveCSS("opacity", "0.2");

  await staff.press("Add");
  await page.getByLabel("Dragging").selectOption({ label: "Draws a row" });
  await stroke(map, [0.2, 0.6], [0.8, 0.6]);
  await expect(chair(page, "Stalls A 10")).toBeVisible();
  await staff.press("Undo");
  await staff.sees("Seats: 0");

  await staff.fill({ Rows: "２０", "Seats in the front row": "24", "Aisles after seats": "6, 18", Curve: "30" });
  await staff.press("Add the rows");
  await staff.fill({ "Zone name": "Balcony", Rows: "4", "First row’s label": "1" });
  await staff.press("Add the rows");
  await staff.press("Paint");
  await staff.fill({ "Another category": "Circle" });
  await staff.press("Set category");

  await staff.press("Select none");
  await page.getByLabel("Dragging").selectOption({ label: "Selects and moves" });
  await stroke(map, [0.02, 0.02], [0.98, 0.98]);
  await staff.sees("Selected: 576");
  await staff.press("Select none");
  await page.getByLabel("Select by").selectOption({ label: "Row" });
  await chair(page, "Balcony 4 12").tap();
  await staff.press("Arrange");
  await staff.press("Copy behind");
  await staff.press("Number");
  await page.getByLabel("Direction").selectOption({ label: "Right to left" });
  await staff.press("Renumber");
  await staff.press("Select none");
  await page.getByLabel("Select by").selectOption({ label: "Seat" });
  await chair(page, "Stalls A 1").tap();
  await staff.press("Paint");
  await staff.press("Wheelchair place");
  await inspect(page, "hall-editor");

  await page.reload();
  await staff.sees(/left unsaved.*Seats: 600/);
  await staff.press("Check and save");
  await staff.fill({ "Name of the hall": `Drawn ${randomInt(1e9)}` });
  await inspect(page, "hall-editor-review");
  await staff.press("Save the hall");
  await staff.sees(/The hall is saved.*600 seats/);
  await expect(staff.seat("A", 1)).toHaveAccessibleName(/wheelchair place/);
  await expect(staff.seat(5, 24, "Balcony")).toHaveAccessibleName(/Circle/);

  await page.goto("/admin/halls/draw");
  await staff.sees("Seats: 0");
});

test("by keyboard, a sold seat moves with its ticket and cannot be deleted", async ({ stack, arrive }) => {
  const { id } = await newPerformance(stack, { rows: 2, seatsPerRow: 4 });
  const staff = await arrive({}, "keyboard");
  const { page } = staff;
  const type = async (...keys: string[]) => {
    for (const key of keys) await page.getByRole("application").press(key);
  };
  await staff.signIn("operator@example.com", stack.demoPassword);
  await page.goto(`/admin/performances/${id}/sell`);
  await staff.choose(1, 1);
  await staff.press("Cash ¥6,000");
  await staff.sees("Sold.");
  const performance = await page.request.get(`/api/v1/performances/${id}`);
  await page.goto(`/admin/halls/${((await performance.json()) as { hall_id: string }).hall_id}/draw`);

  await type("ArrowRight", "Space", "Delete");
  await staff.sees("Stalls, row 1, seat 1 is sold. You can move it");
  await type("Alt+ArrowLeft", "Escape", "ArrowRight", "ArrowDown", "Shift+ArrowRight", "Delete");
  await staff.sees("Seats: 6");
  await type("Control+z");
  await staff.sees("Seats: 8");
  await type("Control+Shift+Z");
  await inspect(page, "hall-editor-wide");

  await staff.press("Check and save");
  await staff.sees("adds 0 seats, changes 1 seat and removes 2 seats");
  await staff.press("Save the plan");
  await staff.sees("6 seats");
  await page.goto(`/admin/performances/${id}/sell`);
  await expect(staff.seat(1, 1)).toHaveRole("link");
});
