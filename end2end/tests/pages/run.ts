// The scene's run: a show whose dates have a group, guests, an allocation and changes of plan between them.

import { randomUUID } from "node:crypto";
import { expect } from "@playwright/test";
import { daysAhead, IN_JAPANESE, newAddress, newPerformance } from "../../support/scene";
import type { Stack } from "../../support/stack";
import type { Visitor } from "../../support/visitor";

export async function setTheRun(stack: Stack, customer: Visitor, admin: Visitor, token: string) {
  const { request } = admin.page;
  const call = async (path: string, data: object) => {
    const response = await request.post(`/api/v1/${path}`, { data, headers: { "idempotency-key": randomUUID() } });
    await expect(response).toBeOK();
    return ((await response.json()) as { id: string }).id;
  };
  /** Returns the last part of the path that the form leads to. */
  const send = async (path: string, fields: Record<string, string | number>) => {
    const response = await request.post(`/admin/${path}`, { form: { once: randomUUID(), ...fields } });
    await expect(response).toBeOK();
    return new URL(response.url()).pathname.replace(/.*\//, "");
  };

  const billing = { doors_minutes: 30, labels: ["after-talk", "月組"], notice: "開演後はご入場いただけません。" };
  const { id: opening } = await newPerformance(stack, { rows: 3, seatsPerRow: 8, terms: billing, names: IN_JAPANESE });
  const [run = "", hall] = stack.sql(`select show_id, hall_id from performance where id = '${opening}'`).split("|");
  const seats = stack.sql(`select id from seat where hall_id = '${hall}' order by id`).split("\n").map(Number);
  const addDate = (days: number) => {
    const terms = { status: "published", prices: { [IN_JAPANESE.category]: 6000 } };
    return call("performances", { show_id: run, hall_id: hall, starts_at: `${daysAhead(days)}T19:00`, ...terms });
  };
  const [postponed, transferred, spare] = [await addDate(201), await addDate(202), await addDate(203)];
  const sell = (date: string, seat: number, contact: Record<string, string>) =>
    send(`performances/${date}/sell`, { "seat[]": seats[seat] ?? 0, ...contact });

  await send("questions", { question: "お手伝いが必要なことはありますか", show: run, kind: "text" });
  await send(`shows/${run}/links`, { name: "本チラシ" });

  const allocate = (seller: string, seat_ids: number[]) =>
    call(`performances/${opening}/allocations`, { seller, seat_ids, commission: 8.5 });
  const allocation = await allocate("みなとプレイガイド", seats.slice(0, 4));
  const settled = await allocate("劇団扱い", seats.slice(4, 6));
  await call(`allocations/${settled}/settlement`, { returned_seat_ids: seats.slice(5, 6) });

  const school = { name: "ともしび市立第一中学校", seat_ids: seats.slice(8, 16), price: 2000, free_places: 1 };
  const group = await call(`performances/${opening}/groups`, {
    ...school,
    provisional_until: `${daysAhead(14)}T18:00`,
  });
  const paper = { name: school.name, until: daysAhead(14), seen: 0, amount: 14_000 };
  for (const kind of ["quote", "invoice"]) await send(`bookings/${group}/${kind}`, paper);

  await call(`performances/${opening}/blocks`, { name: "招待席", seat_ids: seats.slice(16, 19) });
  const guests = ["批評 一郎、critic@example.com、演劇新聞、2名", "放送 花子、ともしび放送"].join("\n");
  await send(`performances/${opening}/guests`, { guests });
  const invited = stack.sql(`select id from invitation where performance_id = '${opening}' and email is not null`);
  stack.sql(`
    update invitation set reply = 1 where performance_id = '${opening}' and email is null;
    insert into invitation_link values (sha256('${token}'), '${invited}')`);

  const contact = { name: "常連 みどり", phone: "000-5550-0103", email: newAddress() };
  const regularsBooking = await sell(opening, 20, contact);
  await call(`bookings/${regularsBooking}/payments`, { method: "transfer", amount: 6000 });
  const regular = stack.sql(`select record_id from booking where id = '${regularsBooking}'`);
  const namesake = await send("customers/new", { ...contact, note: "通路側をご希望", tags: "友の会, 招待" });

  const postponedBooking = await customer.book(postponed, { count: 2 });
  const toRing = await sell(postponed, 23, { name: "電話 太郎", phone: "000-5550-0104" });
  await call(`performances/${postponed}/postponement`, { reason: "台風の接近のため。" });
  stack.sql(`insert into ticket_link values (sha256('${token}-postponed'), '${toRing}')`);

  // The same seat is sold on both dates, so the transfer leaves one booking behind.
  for (const date of [transferred, spare]) await sell(date, 0, { name: "振替 次郎", phone: "000-5550-0105" });
  await call(`performances/${transferred}/transfer`, { to: spare, reason: "舞台装置の修理のため。" });

  return {
    ...{ run, opening, postponed, transferred, spare, allocation, group, invited },
    ...{ regular, namesake, postponedBooking, toRing, firstDay: daysAhead(202), lastDay: daysAhead(206) },
    question: stack.sql(`select id from question where show_id = '${run}'`),
    runLink: stack.sql(`select id from channel where show_id = '${run}'`),
    announcement: stack.sql(`select announcement_id from announcement_booking where booking_id = '${toRing}'`),
  };
}
