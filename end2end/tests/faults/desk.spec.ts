import { randomInt } from "node:crypto";
import { expect, test } from "../../support/fixtures";
import { daysAhead } from "../../support/scene";
import type { Stack } from "../../support/stack";
import { Visitor } from "../../support/visitor";

/** Two dates in a hall whose row K costs ¥9,000 and row L ¥7,500. */
async function newRun(stack: Stack, desk: Visitor) {
  const create = async (path: string, data: string | object, type = "application/json") => {
    const headers = { authorization: `Bearer ${stack.adminToken}`, "content-type": type };
    const response = await desk.page.request.post(`/api/v1/${path}`, { headers, data });
    await expect(response).toBeOK();
    return ((await response.json()) as { id: string }).id;
  };
  const row = (label: string, category: string) =>
    Array.from({ length: 16 }, (_, index) => `Stalls,${label},${index + 1},${category}`);
  const plan = ["zone,row,seat,category", ...row("K", "S"), ...row("L", "A")].join("\n");
  const run = {
    hall_id: await create("halls?name=Hall&time_zone=Asia/Tokyo", plan, "text/csv"),
    show_id: await create("shows", { title: `Play ${randomInt(1e9, 1e10)}` }),
    status: "published",
    prices: { S: 9000, A: 7500 },
  };
  const date = (days: number) => create("performances", { ...run, starts_at: `${daysAhead(days)}T19:00` });
  return [await date(200), await date(201)] as const;
}

test("the desk's pages show what their buttons do, and say what was done", async ({ stack, arrive }) => {
  const desk = await arrive();
  const { page } = desk;
  await desk.signIn("admin@example.com", stack.demoPassword);
  const [first, second] = await newRun(stack, desk);
  const name = `Guest ${randomInt(1e9, 1e10)}`;
  const tickets = page.getByRole("region", { name: "Tickets" });
  const sell = async (to: string) => {
    await desk.fill({ Name: to });
    await desk.press("Sell these seats");
    await desk.sees("Sold.");
    return page.url();
  };
  const pickSecondDate = async (staff: Visitor) => {
    await staff.page.getByLabel("Date").selectOption(second);
    await expect(staff.page.locator("[name=to]")).toHaveValue(second);
  };

  const single = await test.step("Back after a sale ticks no neighbour", async () => {
    await page.goto(`/admin/performances/${first}/sell`);
    await desk.choose("K", 10);
    await sell("First guest");
    await page.goBack();
    await desk.choose("K", 12);
    const booking = await sell("Second guest");
    await expect(tickets.locator("label")).toHaveText(["Stalls, row K, seat 12"]);
    return booking;
  });

  const party = await test.step("a look at a sold seat keeps the name and the choice", async () => {
    await desk.follow("The map");
    await desk.choose("K", 1, 2, 3);
    await desk.fill({ Name: name });
    const [tab] = await Promise.all([page.context().waitForEvent("page"), desk.seat("K", 10).click()]);
    await expect(tab.getByRole("heading", { level: 1 })).toHaveText("First guest");
    await tab.close();
    await expect(page.getByLabel("Name", { exact: true })).toHaveValue(name);
    await expect(page.locator(".seat:checked")).toHaveCount(3);
    return sell(name);
  });

  await test.step("Move shows the total that it will leave", async () => {
    const amounts = page.locator(".stays").getByText(/¥/).filter({ visible: true });
    await desk.press("Move tickets");
    await desk.choose("L", 1, 2, 3);
    await expect(amounts).toHaveText([/¥27,000/]);
    await page.getByLabel("Charge the new seats’ prices").check();
    await expect(amounts).toHaveText(["¥22,500"]);
    await page.getByLabel("Charge the new seats’ prices").uncheck();
    await desk.press("Move to these seats");
    await desk.sees("¥27,000 to pay");
  });

  await test.step("a party is repriced in its own seats, once", async () => {
    for (const answer of ["are repriced. The booking now comes to ¥22,500", "Nothing was changed"]) {
      await desk.press("Move tickets");
      await desk.choose("L", 1, 2, 3);
      await page.getByLabel("Charge the new seats’ prices").check();
      await desk.press("Move to these seats");
      await desk.sees(answer);
      await desk.sees("¥22,500 to pay");
    }
  });

  await test.step("the map follows the date box", async () => {
    await desk.press("Move tickets");
    await pickSecondDate(desk);
    await desk.choose("L", 14, 15, 16);
    await desk.press("Move to these seats");
    await desk.sees("The tickets are moved");
    await expect(page.getByRole("link", { name: "The map" })).toHaveAttribute("href", new RegExp(second));
  });

  await test.step("a ticket that a colleague has just moved is not cancelled", async () => {
    await page.goto(single);
    await desk.press("Cancel tickets");
    await desk.sees("Cancel 1 ticket?");
    const colleague = new Visitor(await page.context().newPage());
    await colleague.page.goto(single);
    await colleague.press("Move tickets");
    await pickSecondDate(colleague);
    await colleague.choose("K", 5);
    await colleague.press("Move to these seats");
    await colleague.sees("The tickets are moved");
    await colleague.page.close();

    await desk.press("Cancel 1 ticket");
    await desk.sees("since this page was drawn, so nothing was changed");
    await desk.sees("Stalls, row K, seat 5");
    await desk.press("Cancel 1 ticket");
    await desk.sees("Cancelled 1 ticket.");
  });

  await test.step("cancelling warns of someone who is inside", async () => {
    await page.goto(`${party}/tickets`);
    const data = {
      performance_id: second,
      secret: await page.locator(".ticket code").first().innerText(),
      any_day: true,
    };
    await expect(await page.request.post("/api/v1/check-ins", { data })).toBeOK();
    await page.goto(party);
    await desk.press("Cancel tickets");
    await expect(page.getByRole("alert")).toContainText("That person is inside");
  });

  await test.step("the log finds a customer and a seat, and links to the booking", async () => {
    for (const query of [name, "L-16"]) {
      await page.goto("/admin/audit");
      await page.getByRole("searchbox").fill(query);
      await desk.press("Search");
      await page.waitForURL(/q=/);
      await desk.follow(new RegExp(name));
      await expect(page).toHaveURL(party);
    }
  });
});
