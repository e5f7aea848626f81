// A sale at the window, and its tickets on each kind of paper.

import type { Page } from "@playwright/test";
import { expect, PHONE, test } from "../../support/fixtures";
import { inspect } from "../../support/inspect";
import { newPerformance } from "../../support/scene";

/** Each page's width and height in millimetres, from a printer whose own paper is A4. */
async function printedPages(page: Page) {
  const pdf = (await page.pdf({ format: "A4", preferCSSPageSize: true })).toString("latin1");
  const millimetres = (points: string) => Math.round((Number(points) * 25.4) / 72);
  return [...pdf.matchAll(/\/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]/g)].map((box) => box.slice(1).map(millimetres));
}

test("a walk-up takes three taps from the map: seat, cash, print", async ({ stack, arrive }) => {
  const { id } = await newPerformance(stack, { rows: 1, seatsPerRow: 4 });
  const desk = await arrive(PHONE, "touch");
  const { page } = desk;
  await page.addInitScript(() => {
    window.print = () => document.body.setAttribute("data-printed", "yes");
  });
  await desk.signIn("operator@example.com", stack.demoPassword);
  await page.goto(`/admin/performances/${id}/sell`);

  await desk.choose(1, 2);
  await desk.press("Cash ¥6,000");
  await desk.sees("Sold. Recorded ¥6,000 (Cash).");
  // The button does nothing until its island has woken.
  await expect(async () => {
    await desk.press("Print");
    expect(await page.locator("body").getAttribute("data-printed")).toBe("yes");
  }).toPass();

  await desk.fill({ "Cash handed over for ¥6,000 (optional)": "10000" });
  await desk.press("Work out the change");
  await desk.sees("Give ¥4,000 in change.");
  await inspect(page, "walk-up");

  await desk.follow("Next customer");
  await expect(desk.seat(1, 2)).toHaveRole("link");
  await desk.choose(1, 3, 4);
  await desk.press("Card terminal ¥12,000");
  await desk.sees("Recorded ¥12,000 (Card terminal).");
});

test("each paper prints at its size, a ticket a page, and the browser remembers it", async ({ stack, arrive }) => {
  const { id } = await newPerformance(stack, { rows: 1, seatsPerRow: 4 });
  stack.sql(`update performance set doors_minutes = 30, labels = '{after-talk}', version = version + 1,
             notice = jsonb_build_object('text', repeat('No latecomers. ', 33), 'translations', '{}'::jsonb)
             where id = '${id}'`);
  const desk = await arrive();
  const { page } = desk;
  await desk.signIn("operator@example.com", stack.demoPassword);
  await page.goto(`/admin/performances/${id}/sell`);
  await desk.choose(1, 1, 2, 3);
  await desk.press("Cash ¥18,000");
  await desk.sees(/18:30.*No latecomers/);

  const sheets = await printedPages(page);
  expect(sheets.length).toBeLessThan(3);
  expect(sheets[0]).toEqual([210, 297]);

  for (const [paper, size] of [
    ["58 mm roll", [58, 140]],
    ["80 mm roll", [80, 120]],
    ["Ticket stock, 150 × 65 mm", [150, 65]],
  ] as const) {
    await desk.follow(paper);
    await page.waitForLoadState();
    expect(await printedPages(page), paper).toEqual([size, size, size]);
  }
  await expect(page.locator(".slip-stub").first()).toContainText(/Play.*19:00.*row 1, seat 1.*¥6,000/);

  await desk.follow("Next customer");
  await desk.follow("Print this date’s tickets");
  await inspect(page, "print-date");
  expect(await printedPages(page)).toEqual(Array.from({ length: 3 }, () => [150, 65]));
});
