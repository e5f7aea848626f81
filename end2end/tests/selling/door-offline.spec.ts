// Two doors that lose the network, and a ticket that changes hands.

import type { Page } from "@playwright/test";
import { expect, PHONE, test } from "../../support/fixtures";
import { inspect } from "../../support/inspect";
import { newPerformance, startNow } from "../../support/scene";
import type { Stack } from "../../support/stack";
import type { Visitor } from "../../support/visitor";

async function ticketsOf(customer: Visitor, booking: string) {
  const response = await customer.page.request.get(`/api/v1/bookings/${booking}`);
  return ((await response.json()) as { tickets: { id: string; secret: string }[] }).tickets;
}

async function openDoor(stack: Stack, usher: Visitor, performance: string) {
  await usher.signIn("door@example.com", stack.demoPassword);
  await usher.page.goto(`/door/${performance}`);
  await usher.sees("This phone can go on without a network");
}

async function scan(usher: Visitor, text: string | undefined, verdict: string | RegExp) {
  await usher.fill({ "Scan a ticket or type a name": text ?? "" });
  await usher.page.keyboard.press("Enter");
  await expect(usher.page.locator(".verdict")).toContainText(verdict);
}

/** The list and the log, as whoever finds the phone could read them. */
function keptOn(page: Page) {
  return page.evaluate(async () => {
    const list = await caches.match("/door/kept-list");
    return { list: await list?.text(), log: Object.values(localStorage).join() };
  });
}

test("two doors go on without a network, and what clashed is shown afterwards", async ({ stack, arrive }) => {
  const [{ id }, customer] = [await newPerformance(stack, { rows: 1, seatsPerRow: 6 }), await arrive()];
  const [east, west] = [await arrive(PHONE, "touch"), await arrive(PHONE, "touch")];
  await customer.signUp("サトウ 髙橋 Søren-André <b>Aki</b>");
  const booking = await customer.book(id, { count: 5 });
  const [twice, cancelled, early, lost] = await ticketsOf(customer, booking);
  stack.sql(`update booking set cancel_until = now() + interval '1 day' where id = '${booking}'`);
  startNow(stack, id);
  await openDoor(stack, east, id);
  await openDoor(stack, west, id);

  await test.step("an answer that is lost is made up for by the list", async () => {
    await scan(east, early?.secret, "Admit 1");
    await west.page.route(
      `/door/${id}`,
      async (route) => {
        await route.fetch({ maxRedirects: 0 });
        await west.page.context().setOffline(true);
        await route.abort();
      },
      { times: 1 },
    );
    await scan(west, lost?.secret, "Admit 1");
    await east.page.context().setOffline(true);
    await east.sees(/Offline.*0 min old.*Scans waiting to be sent: 0/);
  });

  await test.step("both admit one ticket, and one admits a ticket that has just been cancelled", async () => {
    await expect(await customer.page.request.delete(`/api/v1/bookings/${booking}/tickets/${cancelled?.id}`)).toBeOK();
    await scan(east, early?.secret, "Already in");
    await scan(east, twice?.secret.toLowerCase(), /Admit 1.*サトウ 髙橋 Søren-André <b>Aki<\/b>.*¥30,000 due/);
    await scan(east, "0".repeat(26), "Not on the list");
    await scan(west, twice?.secret, "Admit 1");
    await scan(west, cancelled?.secret, "Admit 1");
  });

  await test.step("a reload keeps the door and its scans, and a name still finds its party", async () => {
    await east.page.reload();
    await east.sees("Scans waiting to be sent: 1");
    // The site would have said 2 of 4, so this is the page that was kept.
    await expect(east.page.locator(".door-attendance")).toHaveText("0 of 5 checked in");
    await scan(east, twice?.secret, "Already in");
    const reference = stack.sql(`select reference from booking where id = '${booking}'`);
    const misheard = `${reference.slice(0, 4)}ー${reference.slice(4)}`.replaceAll("0", "O").replaceAll("1", "l");
    for (const typed of ["高橋", "sorenーandre", misheard, "さとう"]) {
      await scan(east, "すずき", /not on/i);
      await scan(east, typed, "1 found");
    }
    await east.page.getByRole("button", { name: "Check in", exact: true }).last().tap();
    await east.sees(/Scans waiting to be sent: 2.*Admit 1/);
    await inspect(east.page, "door-offline");
    const { list, log } = await keptOn(east.page);
    expect(list).toContain("サトウ");
    for (const secret of [twice?.secret, customer.address]) expect(`${list} ${log}`).not.toContain(secret);
  });

  await test.step("an ended session takes the list and leaves the scans, which go once staff sign in", async () => {
    await east.page.context().setOffline(false);
    await east.sees("This phone can go on without a network");
    await west.page.context().clearCookies();
    await west.page.context().setOffline(false);
    await expect.poll(async () => (await keptOn(west.page)).list).toBeUndefined();
    await west.page.goto("/door");
    await west.sees("Scans from the door that this phone has not sent: 3");
    await openDoor(stack, west, id);
    await west.page.reload();
    await west.sees("4 of 4 checked in");
    await west.follow("Offline scans that clash: 2");
    await west.sees(/Also at.*Admitted twice.*Had been cancelled/);
    await expect(west.page.locator("tbody tr")).toHaveCount(5);
    await inspect(west.page, "door-late-scans");
  });

  await test.step("signing out takes the list", async () => {
    await east.page.goto("/account");
    await east.press("Sign out");
    await east.page.waitForURL("/");
    await expect.poll(() => keptOn(east.page)).toEqual({ list: undefined, log: "" });
  });
});

test("a ticket is handed on, its old code is refused, and its friend is admitted", async ({ stack, arrive }) => {
  const { id } = await newPerformance(stack, { rows: 1, seatsPerRow: 4 });
  const [buyer, friend] = [await arrive(PHONE, "touch"), await arrive(PHONE, "touch")];
  const usher = await arrive(PHONE, "touch");
  await buyer.signUp("Aki Sato");
  const booking = await buyer.book(id, { count: 2 });
  const [old] = await ticketsOf(buyer, booking);

  await buyer.page.goto(`/bookings/${booking}`);
  await buyer.follow(/^Hand on to a friend/);
  await inspect(buyer.page, "hand-on");
  await buyer.fill({ "Your friend’s name": "Ben Ito" });
  await buyer.press("Hand this ticket on");
  await buyer.sees("Handed on to Ben Ito.");
  await inspect(buyer.page, "handed-on");

  await friend.page.goto(await buyer.page.getByLabel("Your friend’s link").inputValue());
  await friend.press("Accept this ticket");
  await friend.sees("The ticket is yours.");
  await friend.sees("For Ben Ito · Booked by Aki Sato");
  await expect(friend.page.getByRole("main")).not.toContainText("¥");
  await inspect(friend.page, "handed-ticket");

  startNow(stack, id);
  await openDoor(stack, usher, id);
  await scan(usher, old?.secret, "Old code");
  await scan(usher, "ben ito", "1 found");
  await usher.page.context().setOffline(true);
  await scan(usher, old?.secret, "Old code");
  await scan(usher, await friend.page.locator(".ticket code").innerText(), /Admit 1.*Ben Ito \(from Aki Sato\)/);
});
