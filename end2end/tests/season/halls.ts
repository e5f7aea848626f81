// Building the season's hall, and changing its plan after sales have begun.

import { expect, type Locator } from "@playwright/test";
import { inspect } from "../../support/inspect";
import type { Visitor } from "../../support/visitor";

export async function sweep(operator: Visitor, from: Locator, to: Locator) {
  await operator.mapIsAwake();
  await from.hover({ position: { x: 3, y: 3 } });
  await operator.page.mouse.down();
  const corner = await to.boundingBox();
  await operator.page.mouse.move((corner?.x ?? 0) + (corner?.width ?? 0), (corner?.y ?? 0) + (corner?.height ?? 0), {
    steps: 4,
  });
  await operator.page.mouse.up();
}

export async function buildTheHall(operator: Visitor) {
  const { page } = operator;
  await operator.follow("Build or import a hall");
  await operator.follow("Build a hall");
  await operator.fill({
    "Name of the hall": "Main House",
    Rows: "22",
    "Seats in the front row": "28",
    Widening: "5",
    "Aisles after seats": "6, 22",
  });
  await expect(page.locator("#preview")).toContainText("726 seats");
  await operator.press("Add a zone");
  const balcony = page.getByRole("group", { name: "Zone" }).nth(1);
  await operator.fill(
    { Category: "Balcony", Rows: "7", "Seats in the front row": "40", "Aisles after seats": "20" },
    balcony,
  );
  await balcony.getByLabel("Row labels").selectOption("い, ろ, は");
  await balcony.getByLabel("Seat numbers").selectOption("Odd left, even right");
  await expect(page.locator("#preview")).toContainText("1,006 seats");
  await expect(page.locator("#preview")).toContainText("ろ");
  await page.getByRole("banner").scrollIntoViewIfNeeded();
  await inspect(page, "build");
  await operator.press("Save the hall");

  await sweep(operator, operator.seat("A", 7), operator.seat("F", 20));
  await expect(operator.seat("C", 14)).toBeChecked();
  await operator.fill({ Category: "Premium" });
  await operator.press("Set category");
  await expect(operator.seat("C", 14)).toHaveAccessibleName("Stalls, row C, seat 14, Premium");

  await operator.choose("V", 1, 2);
  await operator.press("Set mark");
  await expect(operator.seat("V", 1)).toHaveAccessibleName(/wheelchair place/);

  await operator.choose("V", 33, 34, 35, 36, 37, 38);
  await operator.press("Remove seats");
  await operator.sees("This removes 6 seats");
  await operator.press("Yes, remove them");
  await operator.sees("1,000 seats");
  await operator.choose("H", 3, 4, 5);
  await page.getByRole("banner").scrollIntoViewIfNeeded();
  await inspect(page, "hall");
}

export async function replaceThePlan(operator: Visitor) {
  const { page } = operator;
  await operator.follow("Halls");
  await operator.follow("Main House");
  await operator.choose("D", 11);
  await operator.press("Remove seats");
  await operator.sees(/Sold seats cannot be removed.*\(Phone party\) has Stalls, row D, seat 11/);

  const exported = await operator.download("Export CSV");
  const upload = async (text: string, encoding?: BufferEncoding) => {
    await page
      .getByLabel("Plan file")
      .setInputFiles({ name: "seats.csv", mimeType: "text/csv", buffer: Buffer.from(text, encoding) });
    await operator.press("Preview");
  };
  await operator.follow("Replace from a file");
  await upload("zone,row,seat\nBalcón,A,1", "latin1");
  await operator.sees("Line 2 is not UTF-8 text");
  await expect(page.getByLabel("Plan file")).toHaveAccessibleDescription("Choose the file again.");
  await upload(`${exported}Stalls,A,1,Standard,0,0,,\r\n`);
  await operator.sees("Line 1002: Stalls, row A, seat 1 is already on line 2");
  await inspect(page, "import");
  await upload(`${exported}Box,1,1,Standard,-600,80,,\r\n`);
  await operator.sees("adds 1 seat, changes 0 seats and removes 0 seats");
  await inspect(page, "import-preview");
  await operator.press("Replace the plan");
  await operator.sees("1,001 seats");

  await operator.fill({ "Its label": "W" });
  await operator.press("Add the row");
  await expect(operator.seat("W", 1)).toBeVisible();
}
