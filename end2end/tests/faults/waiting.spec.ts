// The waiting room, the waiting list and news of a new time say what is so.

import { expect, test } from "../../support/fixtures";
import { linkIn, theMailTo } from "../../support/mail";
import { daysAhead, newPerformance } from "../../support/scene";
import type { Stack } from "../../support/stack";
import type { Visitor } from "../../support/visitor";

const waiting_room = { shoppers: 1 };

async function amend(stack: Stack, performance: string, changes: object) {
  const response = await fetch(`${stack.url}/api/v1/performances/${performance}`, {
    method: "PATCH",
    headers: { authorization: `Bearer ${stack.adminToken}`, "content-type": "application/json" },
    body: JSON.stringify(changes),
  });
  expect(response.status, await response.text()).toBe(200);
}

async function queue(customer: Visitor, performance: string) {
  const place = await customer.page.request.post(`/api/v1/performances/${performance}/waiting-room`);
  return ((await place.json()) as { status: string }).status;
}

test("a turn is taken only on purpose, can be given up, and is counted for staff", async ({ stack, arrive }) => {
  const { id, path } = await newPerformance(stack, { terms: { waiting_room } });
  const [customer, next, admin] = [await arrive(), await arrive(), await arrive()];
  const { page } = customer;
  await Promise.all([customer.signUp(), next.signUp(), admin.signIn("admin@example.com", stack.demoPassword)]);

  await test.step("Back after a booking takes no turn from the next person", async () => {
    await page.goto(path);
    await customer.choose(4, 1, 2);
    await customer.press("Hold these seats");
    await customer.press("Confirm booking");
    await customer.sees("Your seats are booked");
    await page.goBack();
    await page.goBack();
    await customer.sees("You are not in the queue");
    expect(await queue(next, id)).toBe("inside");
  });

  await test.step("staff see how many are queued and shopping", async () => {
    await customer.press("Join the queue again");
    await customer.sees(/Your place in the queue\s*1/);
    await admin.page.goto(`/admin${path}`);
    await admin.sees("1 queued, and 1 shopping of 1 allowed at once");
  });

  await test.step("a turn can be given up", async () => {
    await next.page.goto(path);
    await next.press("Give up my turn");
    await next.sees("You have given up your turn.");
    await page.reload();
    await customer.sees("It is your turn");
  });

  await test.step("the queue links to seats that are held when a turn ends", async () => {
    await customer.choose(3, 1, 2);
    await customer.press("Hold these seats");
    await customer.sees("These seats are yours");
    await expect(await page.request.delete(`/api/v1/performances/${id}/waiting-room`)).toBeOK();
    expect([await queue(next, id), await queue(customer, id)]).toEqual(["inside", "queued"]);
    await page.goto(`/waiting/${id}`);
    await customer.follow("Review and confirm");
    await customer.press("Confirm booking");
    await customer.sees("Your seats are booked");
  });

  await test.step("the room's size may be typed with a comma", async () => {
    await admin.page.goto(`/admin${path}/edit`);
    await admin.fill({ "People shopping at once": "1,000" });
    await admin.press("Save");
    await admin.sees("of 1,000 allowed at once");
  });
});

test("a waiting page warns of an unconfirmed address, and follows what staff change", async ({ stack, arrive }) => {
  const terms = { waiting_room, needs_confirmed_email: true, sale_opens_at: `${daysAhead(10)}T10:00` };
  const { id } = await newPerformance(stack, { terms });
  const [customer, stranger] = [await arrive(), await arrive()];
  await customer.signUp();
  await Promise.all([customer, stranger].map(({ page }) => page.goto(`/waiting/${id}`)));
  await customer.sees(`you cannot book until ${customer.address} is confirmed`);
  await expect(customer.page.getByRole("main")).not.toContainText("signed in and ready");

  await customer.page.request.get(linkIn(await theMailTo(stack, customer.address, "Confirm your address")));
  await amend(stack, id, { sale_opens_at: `${daysAhead(10)}T11:30`, starts_at: `${daysAhead(200)}T20:15` });

  // A waiting page asks every 20 seconds.
  for (const { page } of [customer, stranger])
    await expect(page.getByRole("main")).toContainText(/20:15.*11:30/, { timeout: 30_000 });
  await customer.sees("signed in and ready");
});

test("the list's page follows, and an offer says that it is apart and what giving up means", async ({
  stack,
  arrive,
}) => {
  const { id } = await newPerformance(stack, { rows: 1, seatsPerRow: 4 });
  const [owner, ahead, customer] = [await arrive(), await arrive(), await arrive()];
  const [{ page }, list] = [customer, `/api/v1/performances/${id}/waiting-list`];
  await Promise.all([owner.signUp(), ahead.signUp(), customer.signUp(), page.clock.install()]);
  // The page asks every 15 seconds, from whenever its island wakes.
  const comesToSay = (words: string) =>
    expect(async () => {
      await page.clock.fastForward(15_000);
      await expect(page.getByRole("main")).toContainText(words, { timeout: 500 });
    }).toPass({ timeout: 10_000 });
  const seats = stack.sql(`select seat_id from stock where performance_id = '${id}' order by 1`).split("\n");
  const [first = 0, second = 0, third = 0, fourth = 0] = seats.map(Number);
  await owner.book(id, { seat_ids: [second, third] });
  const ends = await owner.book(id, { seat_ids: [first, fourth] });
  await expect(await ahead.page.request.post(list, { data: { count: 2 } })).toBeOK();
  await page.goto(`/waiting/${id}/list`);
  await customer.press("Join the waiting list");
  await customer.sees(/You have joined the waiting list.*number 2/);

  await test.step("the place moves up, and a half-changed form is left alone", async () => {
    const size = page.getByLabel("Seats", { exact: true });
    await size.selectOption("3");
    await expect(await ahead.page.request.delete(list)).toBeOK();
    await comesToSay("You are number 1");
    await expect(size).toHaveValue("3");
    await customer.sees("You have joined the waiting list.");
  });

  await test.step("an offer arrives", async () => {
    await expect(await owner.page.request.delete(`/api/v1/bookings/${ends}`)).toBeOK();
    await comesToSay("It is your turn");
  });

  await test.step("its seats are apart, and giving them up leaves the list", async () => {
    const mail = await theMailTo(stack, customer.address, "Seats for you");
    expect(mail.Text).toContain("not all side by side");
    await page.goto(linkIn(mail));
    await customer.sees("not all side by side");
    await customer.press("Give up these seats and leave the list");
    await customer.sees("You have given up the seats, and left the waiting list.");
  });

  await test.step("the sale ends", async () => {
    await page.goto(`/waiting/${id}/list?count=3`);
    await customer.press("Join the waiting list");
    await customer.sees("You are number 1");
    await amend(stack, id, { sale_closes_at: `${daysAhead(-2)}T10:00` });
    await comesToSay("The sale has ended");
  });
});

test("a large hall's zones follow a sell-out, but not a hold on the last seat", async ({ stack, arrive }) => {
  const { id, path } = await newPerformance(stack, { rows: 41, seatsPerRow: 50 });
  const [buyer, watcher] = [await arrive(), await arrive()];
  const { page } = watcher;
  await buyer.signUp();
  const last = stack.sql(`select max(seat_id) from stock where performance_id = '${id}'`);
  stack.sql(
    `update stock set state = 'blocked', block_name = 'Press' where performance_id = '${id}' and seat_id <> ${last}`,
  );
  const post = async (action: string, form = {}) =>
    expect(await buyer.page.request.post(`/api/actions/${action}`, { form: { performance: id, ...form } })).toBeOK();
  const feed = await page.context().newCDPSession(page);
  const heard: string[] = [];
  feed.on("Network.eventSourceMessageReceived", ({ eventName, data }) => heard.push(`${eventName} ${data[0]}`));
  await feed.send("Network.enable");
  const hears = (event: RegExp) => expect.poll(() => heard.at(-1) ?? "").toMatch(event);
  await page.goto(path);
  await watcher.sees("1 seat to choose from");
  await hears(/^snapshot/);

  await post("hold-best", { count: 1, category: "" });
  await hears(/^change h/);
  await post("release");
  await hears(/^change \./);

  const booking = await buyer.book(id, { seat_ids: [Number(last)] });
  await watcher.sees(/Sold out.*Join the waiting list/);
  await expect(page.locator("input.seat")).toHaveCount(0);

  await expect(await buyer.page.request.delete(`/api/v1/bookings/${booking}`)).toBeOK();
  await watcher.sees("1 seat to choose from");
  await expect(page.getByRole("main")).not.toContainText("Sold out");
});

test("two new times while mail is delayed make one mail, from the time that was known", async ({ stack, arrive }) => {
  const [{ id }, customer] = [await newPerformance(stack), await arrive()];
  await customer.signUp();
  const booking = await customer.book(id, { count: 2 });
  const itsNews = `key like 'time-changed.%.${booking}'`;
  stack.sql(`create function delay() returns trigger language plpgsql
               as 'begin new.relay_at = now() + interval ''1 hour''; return new; end';
             create trigger delay before insert on job for each row when (new.${itsNews}) execute function delay()`);
  try {
    for (const time of ["15:00", "16:00"]) await amend(stack, id, { starts_at: `${daysAhead(200)}T${time}` });
  } finally {
    stack.sql(`drop function delay cascade; update job set relay_at = now() where ${itsNews}`);
  }

  await expect.poll(() => stack.sql(`select count(*) from job where ${itsNews} and done_at is null`)).toBe("0");
  expect((await theMailTo(stack, customer.address, "New time")).Text).toMatch(/Was: .*19:00\s+Is now: .*16:00/);
});
