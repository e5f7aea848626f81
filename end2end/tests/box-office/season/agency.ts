// A row goes to an outside seller, and part of it comes back.

import { expect } from "@playwright/test";
import { type House, openDate, seesFigures } from "./house";
import { AGENCY, AGENCY_SALES, HALL, yen } from "./plan";

const ROW = 10;

export async function allocateARow(house: House) {
  const { manager } = house;
  const { page } = manager;
  const buyer = await house.arrive();
  const seatsOnSale = async () => {
    await buyer.page.goto(`/performances/${house.dates[AGENCY.date]}`);
    return buyer.page.locator(`.seat[aria-label^="Stalls, row ${ROW},"]:enabled`).count();
  };

  await openDate(house, AGENCY.date, "Allocations");
  await manager.mapIsAwake();
  await page
    .locator(".map-canvas text.row", { hasText: new RegExp(`^${ROW}$`) })
    .first()
    .click();
  await manager.fill({ Seller: AGENCY.name, "Commission (%)": `${AGENCY.percent}` });
  await manager.press("Hand over these seats");
  await manager.sees(`Handed ${HALL.seatsPerRow} seats to ${AGENCY.name}.`);
  expect((await manager.download("Export as CSV")).match(/,Stalls,/g)).toHaveLength(HALL.seatsPerRow);
  await expect.poll(seatsOnSale).toBe(0);

  const { sold, gross, commission, net } = AGENCY_SALES;
  await manager.choose(ROW, ...AGENCY.returned);
  await manager.press("Preview the returns");
  await seesFigures(manager, { Gross: yen(gross), [`Commission at ${AGENCY.percent}%`]: yen(commission) });
  await manager.press(`Settle for ${yen(net)}`);
  await manager.sees(`Settled: ${sold} sold and ${AGENCY.returned.length} returned.`);
  await expect.poll(seatsOnSale).toBe(AGENCY.returned.length);

  await manager.follow("The booking and its payments");
  await manager.press("Record a transfer");
  await manager.sees(`Recorded ${yen(net)}`);
}
