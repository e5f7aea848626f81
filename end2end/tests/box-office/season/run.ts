// Putting the run on sale, and changing its price.

import { expect } from "@playwright/test";
import type { Visitor } from "../../../support/visitor";
import { type House, seesFigures } from "./house";
import { DAYS, FIRST_PRICE, HALL, PRICE, STARTS, yen } from "./plan";

export async function publishTheRun(manager: Visitor, title: string) {
  const { page } = manager;
  const hall = await importTheHall(manager, `The home of ${title}`);
  await page.goto("/admin/shows/new");
  await manager.fill({ Title: title });
  await manager.press("Create the show");
  await manager.follow("Schedule dates");
  await page.getByLabel("Hall", { exact: true }).selectOption(hall);
  await manager.press("Continue");

  await manager.fill({
    Standard: `${FIRST_PRICE}`,
    "First day": DAYS.at(0) ?? "",
    "Last day": DAYS.at(-1) ?? "",
    Times: "14:00, 19:00",
  });
  const grid = page.locator("#preview");
  await expect(grid.getByRole("checkbox")).toHaveCount(2 * DAYS.length);
  await manager.press("19:00");
  await expect(grid.getByRole("heading")).toHaveText(`${DAYS.length} dates`);
  for (const matinee of STARTS.filter((start) => start.endsWith("14:00"))) {
    await grid.locator(`[value="${matinee}"]`).check();
  }
  await manager.press("Schedule and publish");
  await manager.sees("Scheduled and published 10 dates.");

  const rows = page.getByRole("row", { name: "On sale" });
  await expect(rows).toContainText(
    STARTS.map((start) => new RegExp(` ${Number(start.slice(8, 10))} .*${start.slice(11)}`)),
  );
  await seesFigures(manager, { Free: STARTS.length * HALL.rows * HALL.seatsPerRow });
  const ticks = await rows.getByRole("checkbox").all();
  return { show: page.url(), dates: await Promise.all(ticks.map((tick) => tick.inputValue())) };
}

export async function raiseThePrice({ manager }: House) {
  await manager.follow("Change all dates");
  await manager.fill({ Standard: `${PRICE}` });
  await manager.press("Preview the changes");
  await expect(manager.page.getByRole("row", { name: `${yen(FIRST_PRICE)} → ${yen(PRICE)}` })).toHaveCount(10);
  await manager.press("Change 10 dates");
  await manager.sees("Changed 10 dates.");
}

async function importTheHall({ page }: Visitor, name: string) {
  const upTo = (length: number) => Array.from({ length }, (_, index) => index + 1);
  const seats = upTo(HALL.rows).flatMap((row) =>
    upTo(HALL.seatsPerRow).map((seat) => `Stalls,${row},${seat},Standard`),
  );
  const response = await page.request.post("/api/v1/halls", {
    params: { name, time_zone: "Asia/Tokyo" },
    headers: { "content-type": "text/csv" },
    data: ["zone,row,seat,category", ...seats].join("\n"),
  });
  await expect(response).toBeOK();
  return ((await response.json()) as { id: string }).id;
}
