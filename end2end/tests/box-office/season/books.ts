// What the accountant is given, held against sums that owe nothing to the site.

import { expect, type Locator } from "@playwright/test";
import { type House, seesFigures } from "./house";
import * as plan from "./plan";

const { AGENCY, AGENCY_SALES, CALLER, HALL, POSTPONED, PRESS_NIGHT, PRICE, SCHOOL, STARTS, TRANSFER, yen } = plan;
const SCHOOL_BILL = plan.schoolBill(SCHOOL.coming);

/** The text of each row's cells, without the first. */
async function figuresIn(rows: Locator) {
  await rows.first().waitFor();
  const cells = await Promise.all((await rows.all()).map((row) => row.getByRole("cell").allTextContents()));
  return cells.map((row) => row.slice(1));
}

/** The first night's money is no longer held once it has been played. */
export async function checkTheAdvances({ manager, title, dates }: House, { hasOpened }: { hasOpened: boolean }) {
  const line = (date: number, received: number, refunded = 0) => ({
    page: `/admin/performances/${dates[date]}`,
    figures: [received, refunded, 0, received - refunded].map(yen),
  });
  // The postponed date's only payment has gone back, and the transferred party's has moved with it.
  const lines = [
    ...(hasOpened ? [] : [line(CALLER.date, CALLER.seats.length * PRICE)]),
    line(SCHOOL.date, SCHOOL_BILL),
    line(AGENCY.date, AGENCY_SALES.net),
    line(TRANSFER.to, TRANSFER.seats.length * PRICE),
  ];

  await manager.follow("Money");
  await manager.follow("Advances");
  const rows = manager.page.getByRole("row", { name: title });
  expect(await figuresIn(rows)).toEqual(lines.map(({ figures }) => figures));
  for (const [index, { page }] of lines.entries()) {
    await expect(rows.nth(index).getByRole("link")).toHaveAttribute("href", page);
  }
}

export async function checkTheSettlement({ manager, show }: House) {
  const pupils = SCHOOL.coming - SCHOOL.teachers;
  const forCash = CALLER.seats.length + TRANSFER.seats.length;
  const online = {
    paid: POSTPONED.keeper,
    invited: 0,
    attended: 0,
    sales: POSTPONED.keeper * PRICE,
    commission: 0,
    received: 0,
  };
  const desk = {
    paid: forCash + POSTPONED.toRing.length + pupils,
    invited: SCHOOL.teachers + PRESS_NIGHT.critic + PRESS_NIGHT.broadcaster,
    attended: PRESS_NIGHT.critic,
    sales: (forCash + POSTPONED.toRing.length) * PRICE + SCHOOL_BILL,
    commission: 0,
    received: forCash * PRICE + SCHOOL_BILL,
  };
  const { sold, gross, commission, net } = AGENCY_SALES;
  const agency = { paid: sold, invited: 0, attended: 0, sales: gross, commission, received: net };
  const sum = (figure: keyof typeof desk) => online[figure] + desk[figure] + agency[figure];
  const all = {
    ...{ paid: sum("paid"), invited: sum("invited"), attended: sum("attended") },
    ...{ sales: sum("sales"), commission: sum("commission"), received: sum("received") },
  };
  // The transferred date has no seats to sell.
  const capacity = (STARTS.length - 1) * HALL.rows * HALL.seatsPerRow;

  await manager.page.goto(show);
  await manager.follow("Settlement");
  await seesFigures(manager, {
    Paid: all.paid,
    Invited: all.invited,
    Unsold: capacity - all.paid - all.invited,
    Attended: all.attended,
    Total: yen(all.sales - all.commission),
    Received: yen(all.received),
    Due: yen((POSTPONED.keeper + POSTPONED.toRing.length) * PRICE),
  });

  const seats = ({ paid, invited, attended }: typeof desk) => [paid, invited, 0, 0, attended].map(String);
  const money = ({ sales, commission, received }: typeof desk) =>
    [sales, 0, 0 - commission, 0, sales - commission, received, sales - commission - received].map(yen);
  const table = (name: string) => manager.page.getByRole("region", { name, exact: true }).locator("tbody tr");
  await expect(table("Money by seller")).toContainText(["Online", "At the desk", AGENCY.name, "In all"]);
  expect(await figuresIn(table("Seats by seller"))).toEqual([online, desk, agency, all].map(seats));
  expect(await figuresIn(table("Money by seller"))).toEqual([online, desk, agency, all].map(money));
  expect(await figuresIn(table("Seats by ticket type"))).toEqual([all, all].map(seats));
}
