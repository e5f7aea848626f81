import type { Page } from "@playwright/test";
import { expect, JAPANESE, PHONE, test } from "../../support/fixtures";
import { daysAhead, newPerformance, PASSWORD } from "../../support/scene";
import type { Stack } from "../../support/stack";
import type { Visitor } from "../../support/visitor";

async function seatIds(visitor: Visitor, row: number, ...numbers: number[]) {
  const values = await Promise.all(numbers.map((number) => visitor.seat(row, number).getAttribute("value")));
  return { seat_ids: values.map(Number) };
}

async function amend(stack: Stack, id: string, changes: object) {
  const headers = { authorization: `Bearer ${stack.adminToken}`, "content-type": "application/json" };
  const body = JSON.stringify(changes);
  const response = await fetch(`${stack.url}/api/v1/performances/${id}`, { method: "PATCH", headers, body });
  expect(response.status, await response.text()).toBe(200);
}

async function signIn(customer: Visitor) {
  await customer.fill({ Email: customer.address, Password: PASSWORD });
  await customer.press("Sign in");
}

/** Amounts and clock times that are split over lines, and texts that lie on each other or beyond the screen. */
function misplacedTexts(page: Page) {
  return page.getByRole("main").evaluate((main) => {
    const [faults, placed] = [[] as string[], [] as [string, DOMRect][]];
    const walker = document.createTreeWalker(main, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const [text, range, parent] = [node.textContent ?? "", document.createRange(), node.parentElement];
      if (!text.trim() || !parent?.checkVisibility() || parent.closest(".map, .skip, .chips")) continue;
      for (const { 0: figure, index } of text.matchAll(/¥[\d,]+|\d+:\d\d/g)) {
        range.setStart(node, index);
        range.setEnd(node, index + figure.length);
        if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) faults.push(`${figure} breaks`);
      }
      range.selectNode(node);
      // The bar floats over the page by design.
      for (const box of parent.closest(".seat-bar") ? [] : range.getClientRects()) {
        const middle = (box.top + box.bottom) / 2;
        const under = placed.find(
          ([, it]) => it.left < box.right - 1 && box.left < it.right - 1 && it.top < middle && middle < it.bottom,
        );
        if (under) faults.push(`${text} overlaps ${under[0]}`);
        if (box.right > document.documentElement.clientWidth) faults.push(`${text} sticks out`);
        placed.push([text, box]);
      }
    }
    return faults;
  });
}

test("a choice outlasts every detour, and Back tells the truth", async ({ stack, arrive }) => {
  const [performance, customer] = [await newPerformance(stack, { terms: { guests: false } }), await arrive()];
  const { page } = customer;
  const [chosen, main] = [page.locator(".seat:checked"), page.getByRole("main")];
  await customer.signUp();
  await page.context().clearCookies();

  await test.step("a reload, the language switch and the header's Sign in keep the seats", async () => {
    await page.goto(performance.path);
    await customer.choose(2, 3);
    await page.reload();
    await customer.choose(2, 4);
    await customer.follow("日本語");
    await expect(chosen).toHaveCount(2);
    await customer.follow("English");
    await customer.choose(2, 5);
    await customer.follow("Sign in");
    await signIn(customer);
    await customer.sees("3 seats¥18,000");
  });

  await test.step("after signing in on the way and confirming, Back twice says whose the seats are", async () => {
    await page.context().clearCookies();
    await customer.press("Hold these seats");
    await customer.sees("Your choice is kept");
    await signIn(customer);
    await customer.press("Hold these seats");
    await customer.press("Confirm booking");
    await customer.sees("Your seats are booked");
    await page.goBack();
    await page.goBack();
    await customer.sees(/These seats are yours: Stalls, row 2, seat 3/);
    await expect(main).not.toContainText(/quicker|instead/);
    await expect(chosen).toHaveCount(0);
  });

  await test.step("Cancel after the session has ended leads back to the cancel page", async () => {
    await customer.follow("Tickets");
    await customer.follow("Cancel this ticket: Stalls, row 2, seat 5");
    await page.context().clearCookies();
    await customer.press("Cancel 1 ticket");
    await signIn(customer);
    await customer.press("Cancel 1 ticket");
    await customer.sees("Cancelled 1 ticket: Stalls, row 2, seat 5.");
  });

  await test.step("after booking and cancelling, Back twice does not say booked", async () => {
    await page.goto(performance.path);
    await customer.press("2 seats together");
    await customer.press("Confirm booking");
    await customer.sees("Your seats are booked");
    await customer.follow("Cancel booking");
    await customer.press("Cancel 2 tickets");
    await customer.sees("Cancelled 2 tickets");
    await page.goBack();
    await page.goBack();
    await customer.sees("This booking is cancelled");
    await expect(main).not.toContainText("Your seats are booked");
  });
});

test("a refusal or a loss is explained where the customer is", async ({ stack, arrive }) => {
  const [performance, customer, rival] = [await newPerformance(stack), await arrive(), await arrive()];
  const { page } = customer;
  await Promise.all([customer.signUp(), rival.signUp()]);
  await page.goto(performance.path);

  await test.step("whoever loses two seats side by side is offered two side by side", async () => {
    await customer.choose(4, 19, 20);
    await rival.book(performance.id, await seatIds(customer, 4, 19, 20));
    await customer.follow("Find the nearest");
    await customer.follow(/^Take .* instead$/);
    const seats = await page.locator(".seat:checked").evaluateAll((all) => all.map(({ id }) => Number(id.slice(1))));
    expect(seats).toEqual([seats[0], Number(seats[0]) + 1]);
  });

  await test.step("51 seats are refused on the map, and stay chosen", async () => {
    const free = await page
      .locator("input.seat:enabled")
      .evaluateAll((all) => all.map((it) => it.getAttribute("value")));
    await page.goto(`${performance.path}?seats=${free.slice(0, 51).join(".")}`);
    await customer.press("Hold these seats");
    await customer.sees("at most 50 seats");
    await expect(page.locator(".seat:checked")).toHaveCount(51);
  });

  await test.step("My bookings leads to a hold, whose review names a seat that went after it ran out", async () => {
    await page.goto(performance.path);
    await customer.choose(2, 5, 6, 7);
    const middle = await seatIds(customer, 2, 6);
    await customer.press("Hold these seats");
    await customer.sees("Review your seats");
    await customer.follow("My bookings");
    await customer.follow(/^Review and confirm/);
    stack.sql(`update stock set held_until = now() where performance_id = '${performance.id}' and held_by is not null`);
    await rival.book(performance.id, middle);
    await page.reload();
    await customer.sees(/Stalls, row 2, seat 6 went to someone else.*¥12,000/);
    await customer.press("Confirm booking");
  });

  await test.step("cancelling too late is refused on the booking", async () => {
    await customer.follow("Cancel booking");
    stack.sql(`update booking set cancel_until = now() where performance_id = '${performance.id}'`);
    await customer.press("Cancel 2 tickets");
    await customer.sees(/Tickets could be cancelled until.*2 seats · ¥12,000 to pay/);
  });

  await test.step("a booking after the deadline says so before Confirm", async () => {
    await amend(stack, performance.id, { cancel_until: `${daysAhead(-2)}T12:00` });
    await page.goto(performance.path);
    await customer.press("2 seats together");
    await customer.sees(/Review your seats.*cannot be cancelled/);
  });
});

test("an open map follows the sale, and leads to the waiting list", async ({ stack, arrive }) => {
  const terms = { sale_opens_at: `${daysAhead(5)}T10:00` };
  const performance = await newPerformance(stack, { rows: 1, seatsPerRow: 7, terms });
  const [customer, rival] = [await arrive(), await arrive()];
  await Promise.all([customer.signUp(), rival.signUp()]);
  await customer.page.goto(performance.path);

  await test.step("the opening time, the start and a price", async () => {
    await amend(stack, performance.id, { sale_opens_at: `${daysAhead(5)}T11:30` });
    await customer.sees("11:30");
    await amend(stack, performance.id, { sale_opens_at: `${daysAhead(-2)}T10:00` });
    await customer.sees("Hold these seats");
    await customer.choose(1, 1, 2);
    await amend(stack, performance.id, { starts_at: `${daysAhead(200)}T14:15` });
    await customer.sees("14:15");
    await amend(stack, performance.id, { prices: { Standard: 7000 } });
    await customer.sees("2 seats¥14,000");
  });

  await test.step("a party of eight, with seven seats left", async () => {
    await customer.follow(/^Too few seats left for your party/);
    await expect(customer.page.getByLabel("Seats", { exact: true })).toContainText("8");
    await customer.page.goBack();
  });

  await test.step("the last seat goes", async () => {
    await customer.mapIsAwake();
    await rival.book(performance.id, { count: 7 });
    await customer.follow("Join the waiting list");
  });
});

test("a flyer is credited after releasing seats and going by What's on", async ({ stack, arrive }) => {
  const [performance, customer] = [await newPerformance(stack), await arrive()];
  const channel = stack.sql(`select id from channel where performance_id = '${performance.id}'`);
  await customer.signUp();
  await customer.page.goto(`${performance.path}?via=${channel}`);
  await customer.choose(1, 1);
  await customer.press("Hold these seats");
  await customer.press("Release these seats");
  await customer.sees("Your seats are released");
  await customer.follow("What’s on");
  await customer.follow(performance.title);
  await customer.follow(/^Choose seats/);
  await customer.press("2 seats together");
  await customer.press("Confirm booking");
  await customer.sees("Your seats are booked");
  expect(stack.sql(`select channel_id from booking where performance_id = '${performance.id}'`)).toBe(channel);
});

test("on a phone a whole code is on the first screen, and big text breaks nothing", async ({ stack, arrive }) => {
  const performance = await newPerformance(stack);
  const customer = await arrive({ ...PHONE, ...JAPANESE, viewport: { width: 390, height: 720 } }, "touch");
  const { page } = customer;
  await customer.signUp();
  await page.goto(performance.path);
  await page.locator("button[name=count][value='6']").tap();
  await customer.press("予約を確定する");
  await customer.sees("ご予約が完了しました");
  await expect(page.locator(".qr").first()).toBeInViewport({ ratio: 1 });

  const tickets = page.url();
  await page.goto(performance.path);
  await page.locator("button[name=count][value='6']").tap();
  await customer.sees("ご予約内容の確認");
  // The demo's hall has categories, and so options beside the best seats.
  const withOptions = stack.sql(
    "select id from performance where status = 'published' and starts_at > now() and sale_opens_at is null order by id limit 1",
  );
  const paths = [performance.path, page.url(), tickets, "/bookings", `/performances/${withOptions}`];
  const browser = await page.context().newCDPSession(page);
  for (const [width, standard] of [
    [320, 16],
    [390, 28],
  ] as const) {
    await page.setViewportSize({ width, height: 720 });
    await browser.send("Page.setFontSizes", { fontSizes: { standard } });
    for (const path of paths) {
      await page.goto(path);
      expect.soft(await misplacedTexts(page), `${path} at ${width} px`).toEqual([]);
    }
  }
  await expect(page.locator(".best-seats summary")).toBeVisible();
});
