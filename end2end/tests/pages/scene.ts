// The demo, with a record added for each state that it lacks. All of it is in Japanese, so that any English on a page
// is the product's.

import { randomUUID } from "node:crypto";
import { expect } from "@playwright/test";
import { daysAhead, IN_JAPANESE, newPerformance } from "../../support/scene";
import type { Stack } from "../../support/stack";
import { newStaff } from "../../support/staff";
import type { Visitor } from "../../support/visitor";
import { setTheRun } from "./run";
import { setTheSelling } from "./selling";

export async function setTheScene(stack: Stack, customer: Visitor, admin: Visitor) {
  const post = async ({ page }: Visitor, path: string, options = {}) => {
    const response = await page.request.post(path, options);
    await expect(response).toBeOK();
    return response;
  };
  const first = (query: string) => stack.sql(`${query} limit 1`);
  const demo = (title: string) => {
    const dates = `performance p join show on show.id = show_id where title like '%${title}%' order by starts_at`;
    const [id = "", show = "", hall = ""] = first(`select p.id, show_id, hall_id from ${dates}`).split("|");
    return { id, show, hall };
  };
  const [studio, house, soldOut, early] = [demo("変奏曲"), demo("銀河"), demo("落語"), demo("白鳥")];
  const small = (terms = {}) => newPerformance(stack, { rows: 3, seatsPerRow: 8, terms, names: IN_JAPANESE });
  const cancelled = await small();
  const coming = await small({ sale_opens_at: `${daysAhead(10)}T10:00` });
  const queued = await small({ waiting_room: { shoppers: 1 } });
  const online = await small({ payment_methods: ["card", "konbini", "door"], ticket_fee: 110, order_fee: 220 });

  await customer.signUp("山田 あき");
  await newStaff(admin, stack, "admin");
  const [booking, lostBooking] = [
    await customer.book(house.id, { count: 2 }),
    await customer.book(cancelled.id, { count: 1 }),
  ];
  const takeCash = (id: string, amount: number) =>
    post(admin, `/api/v1/bookings/${id}/payments`, { data: { method: "cash", amount } });
  const refund = (id: string, amount: number) =>
    post(admin, `/api/v1/bookings/${id}/refunds`, { data: { amount, reason: "空調の故障のため。" } });
  const orderByCard = async () => {
    const data = { performance_id: online.id, count: 2, payment_method: "card" };
    const response = await post(customer, "/api/v1/bookings", { data, headers: { "idempotency-key": randomUUID() } });
    return (await response.json()) as { id: string; checkout_url: string };
  };

  const paid = await orderByCard();
  await stack.stripe("pay", { payment: paid.checkout_url });
  await expect(await customer.page.request.get(`/pay/${paid.id}/return`)).toBeOK();
  await post(customer, `/bookings/${paid.id}/receipt`, { form: { name: "山田商店", seen: 0, amount: 12_440 } });
  await refund(paid.id, 1000);
  const awaiting = await orderByCard();

  // Money that is taken after a cash-up has been closed opens another, so one page shows both.
  await takeCash(lostBooking, 6000);
  await admin.page.goto("/door/cash-up");
  const tillDay = await admin.page.locator("[type=hidden][name=day]").inputValue();
  await admin.page.locator("[name=counted-cash-JPY]").fill("5900");
  await admin.page.locator("main .button.primary").click();
  await admin.page.locator(".notice.good").waitFor();
  await takeCash(booking, 1000);

  await post(admin, `/api/v1/performances/${cancelled.id}/cancellation`, { data: { reason: "雨漏りのため。" } });
  await post(customer, "/api/actions/hold-best", { form: { performance: house.id, count: 3, category: "" } });
  await post(customer, `/api/v1/performances/${soldOut.id}/waiting-list`, { data: { count: 2 } });
  await post(admin, `/api/v1/performances/${queued.id}/waiting-room`);
  await post(admin, `/admin/performances/${coming.id}`, { form: { name: "折り込みチラシ" } });

  const token = randomUUID().slice(0, 8);
  const [link, disabledLink] = [`spring-${token}`, `winter-${token}`];
  for (const alias of [link, disabledLink]) {
    const data = { url: "https://example.com/season/brochure", alias, title: "年間パンフレット", tags: ["印刷物"] };
    await post(admin, "/api/v1/links", { data });
  }
  const lockedLink = `press-${token}`;
  const locked = { url: "https://example.com/press", alias: lockedLink, password: token, max_visits: 50 };
  await post(admin, "/api/v1/links", { data: locked });
  await post(admin, `/links/${disabledLink}/status`, { form: { status: "disabled" } });
  await post(customer, `/links/${link}/report`, { form: { reason: "銀行の暗証番号を聞かれます。" } });
  await post(admin, "/links/hosts", { multipart: { list: "deny", hosts: "example.org" } });

  const buffer = Buffer.from("zone,row,seat,category\n平土間,A,1,椅子席\n平土間,A,2,椅子席\n平土間,B,1,桟敷席");
  const file = { name: "seats.csv", mimeType: "text/csv", buffer };
  const preview = await post(admin, "/admin/halls/import", { multipart: { file } });

  stack.sql(`
    insert into ticket_link values (sha256('${token}'), '${booking}');
    insert into link_token select sha256('${token}'), 'reset_password', id, now() + interval '1 hour'
      from account where email = '${customer.address}';
    insert into job (key, payload, attempts, last_error, dead_at)
      values ('booking-confirmed.${token}', '{}', 1, '550 no such mailbox', now())`);

  const deskSale = first(`select id from booking where performance_id = '${studio.id}' order by id`);
  const records = {
    ...(await setTheRun(stack, customer, admin, token)),
    ...(await setTheSelling(stack, customer, admin, token)),
    ...{ token, booking, lostBooking, deskSale, link, disabledLink, lockedLink, tillDay },
    ...{ studio: studio.id, show: studio.show, hall: studio.hall, house: house.id },
    ...{ soldOut: soldOut.id, soldOutShow: soldOut.show, early: early.id, earlyShow: early.show },
    ...{ cancelled: cancelled.id, coming: coming.id, queued: queued.id },
    ...{ paid: paid.id, awaiting: awaiting.id, staffAddress: admin.address, legalPage: "terms" },
    refund: first(`select id from refund where booking_id = '${paid.id}'`),
    usher: first("select id from account where role = 'door' order by id"),
    discount: first("select id from discount_code order by id"),
    ticket: first(`select id from ticket where booking_id = '${deskSale}'`),
    soldSeat: first(`select seat_id from ticket where booking_id = '${deskSale}'`),
    channel: first(`select id from channel where performance_id = '${studio.id}'`),
    flyer: first(`select id from channel where performance_id = '${coming.id}' order by id desc`),
    comingShow: first(`select show_id from performance where id = '${coming.id}'`),
    upload: preview.url().replace(/.*\//, ""),
  };
  /** Takes away what other tests would notice. */
  const strike = async () => {
    stack.sql(`delete from link_report where code = '${link}'; delete from job where key like '%.${token}'`);
    stack.sql(`delete from webhook where id = '${records.webhook}'`);
    await refund(lostBooking, 6000);
  };
  return { records, strike };
}
