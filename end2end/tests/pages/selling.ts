// The scene's other ways to sell: a show whose dates have a presale, lotteries, a cast and a ticket that was handed on.

import { randomUUID } from "node:crypto";
import { expect } from "@playwright/test";
import { daysAhead, IN_JAPANESE, newPerformance } from "../../support/scene";
import type { Stack } from "../../support/stack";
import type { Visitor } from "../../support/visitor";

export async function setTheSelling(stack: Stack, customer: Visitor, admin: Visitor, token: string) {
  const call = async ({ page }: Visitor, path: string, data: object, method = "POST") => {
    const headers = { "idempotency-key": randomUUID() };
    const response = await page.request.fetch(`/api/v1/${path}`, { method, data, headers });
    await expect(response).toBeOK();
    return (await response.json()) as { id: string; token: string };
  };

  const { id: onSale, title } = await newPerformance(stack, { rows: 3, seatsPerRow: 8, names: IN_JAPANESE });
  const [selling = "", hall] = stack.sql(`select show_id, hall_id from performance where id = '${onSale}'`).split("|");
  let days = 200;
  const addDate = async (terms = {}) => {
    const date = { show_id: selling, hall_id: hall, starts_at: `${daysAhead(++days)}T19:00`, status: "published" };
    return (await call(admin, "performances", { ...date, prices: { [IN_JAPANESE.category]: 6000 }, ...terms })).id;
  };

  const later = { sale_opens_at: `${daysAhead(10)}T10:00` };
  const presaleDate = await addDate(later);
  const { id: presale } = await call(admin, `shows/${selling}/presales`, {
    name: "ファンクラブ先行",
    code: "ともしび会",
    performance_ids: [presaleDate, await addDate(later)],
    opens_at: `${daysAhead(-1)}T10:00`,
  });

  const enterLottery = async () => {
    const terms = { closes_at: `${daysAhead(3)}T19:00`, randomness: "締切の翌日の日経平均株価の終値" };
    const { id } = await call(admin, `performances/${await addDate()}/lottery`, terms);
    await call(customer, `lotteries/${id}/entries`, { count: 2 });
    return id;
  };
  const [lottery, closedLottery, drawnLottery] = [await enterLottery(), await enterLottery(), await enterLottery()];
  for (const id of [closedLottery, drawnLottery]) await call(admin, `lotteries/${id}/closing`, {});
  await call(admin, `lotteries/${drawnLottery}/draw`, { seed: "3891587" });

  const party = await customer.book(onSale, { count: 3 });
  const [unused = "", passedOn = "", scanned] = stack
    .sql(`select id from ticket where booking_id = '${party}'`)
    .split("\n");
  const friend = await call(customer, `bookings/${party}/tickets/${passedOn}/handover`, { name: "友人 花子" });
  stack.sql(`insert into ticket_link values (sha256('${token}-party'), '${party}')`);

  await call(admin, `shows/${selling}/cast`, { names: ["主演 さくら", "助演 たける"] });
  const [castMember = "", castToken = ""] = stack
    .sql(`select id, cast_secret from channel where show_id = '${selling}' and name = '主演 さくら'`)
    .split("|");
  await call(admin, `bookings/${party}/cast`, { cast_id: castMember }, "PUT");

  // Two doors that were cut off admit one ticket.
  const kept = await admin.page.request.get(`/api/v1/performances/${onSale}/kept-list`);
  const { parties } = (await kept.json()) as { parties: { tickets: { id: string; hash: string }[] }[] };
  const hash = parties.flatMap(({ tickets }) => tickets).find(({ id }) => id === scanned)?.hash;
  const scan = () => ({ id: randomUUID(), ticket_id: scanned, hash, at: new Date().toISOString() });
  await call(admin, `performances/${onSale}/late-scans`, { scans: [scan(), scan()] });

  const date = `${title},${daysAhead(200)} 19:00`;
  const buffer = Buffer.from(`show,date,seats,name\n${date},3-7~8,移行 一郎\n${date},9-99,移行 二郎`);
  const file = { name: "season.csv", mimeType: "text/csv", buffer };
  const preview = await admin.page.request.post("/admin/bookings/import", { multipart: { file } });
  await expect(preview).toBeOK();

  // It leads to this site itself, and its one delivery has been given up, so nothing is sent.
  const webhook = randomUUID();
  stack.sql(`
    insert into webhook
      values ('${webhook}', '${stack.url}/hooks/${token}', '{payment.refund_undone}', 'whsec_c2VjcmV0');
    insert into webhook_delivery (webhook_id, event, booking_id, details, due_at, attempts, last_status)
      values ('${webhook}', 'payment.refund_undone', '${party}', '{}', null, 10, 500)`);

  return {
    ...{ selling, onSale, presale, presaleDate, lottery, closedLottery, drawnLottery },
    ...{ party, unused, passedOn, friendsToken: friend.token, castMember, castToken, webhook },
    won: stack.sql(`select booking_id from lottery_entry where lottery_id = '${drawnLottery}'`),
    sheet: preview.url().replace(/.*\//, ""),
  };
}
