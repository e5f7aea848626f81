// Halls, shows, dates and channels that were made by mistake are corrected or removed, and dead links look dead.

import { randomInt } from "node:crypto";
import { expect, test } from "../../support/fixtures";
import { newPerformance } from "../../support/scene";
import type { Stack } from "../../support/stack";
import type { Visitor } from "../../support/visitor";

async function signIn(stack: Stack, operator: Visitor) {
  await operator.signIn("admin@example.com", stack.demoPassword);
  return operator;
}

async function saveTimeZone(operator: Visitor, zone: string, button: string) {
  await operator.page.getByLabel("Time zone").selectOption(zone);
  await operator.press(button);
}

async function addLink(operator: Visitor, name: string) {
  const alias = `${name}-${randomInt(1e9)}`;
  await operator.fill({ "A link for": name, "Alias (optional)": alias });
  await operator.press("Add the link");
  await operator.sees(`Added a link for “${name}”.`);
  return alias;
}

async function expectDead(operator: Visitor, alias: string) {
  await expect.poll(async () => (await operator.page.request.get(`/${alias}`, { maxRedirects: 0 })).status()).toBe(410);
}

test("an imported hall is previewed, corrected after Back, downloaded and removed", async ({ stack, arrive }) => {
  const operator = await signIn(stack, await arrive());
  const { page } = operator;
  const name = `大ホール "${randomInt(1e9)}"`;

  await test.step("the preview of 3,600 seats counts each zone's", async () => {
    const seats = Array.from({ length: 3600 }, (_, n) => `Zone ${n % 3},${Math.floor(n / 120)},${n % 120},A`);
    const buffer = Buffer.from(`zone,row,seat,category\n${seats.join("\n")}`);
    await page.goto("/admin/halls/import");
    await page.getByLabel("Plan file").setInputFiles({ name: "seats.csv", mimeType: "text/csv", buffer });
    await operator.press("Preview");
    await expect(page.locator(".zones small")).toHaveText(["1,200 seats", "1,200 seats", "1,200 seats"]);
  });

  await test.step("saving again after Back corrects the hall", async () => {
    await operator.fill({ "Name of the hall": "Mian" });
    await saveTimeZone(operator, "Asia/Tokyo", "Save the hall");
    await operator.sees("The hall is saved.");
    const hall = page.url();
    await page.goBack();
    await operator.fill({ "Name of the hall": name });
    await saveTimeZone(operator, "Europe/London", "Save the hall");
    await expect(page).toHaveURL(hall);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(name);
    await operator.sees("3,600 seats · Europe/London");
    await operator.press("Save name and time zone");
    await operator.sees("Nothing was changed");
  });

  await test.step("its files are named after it", async () => {
    for (const format of ["CSV", "JSON"]) {
      const download = page.waitForEvent("download");
      await page.getByRole("link", { name: `Export ${format}` }).click();
      expect((await download).suggestedFilename()).toBe(`${name.replaceAll('"', "_")}.${format.toLowerCase()}`);
    }
  });

  await test.step("it is removed", async () => {
    await operator.follow("Remove the hall");
    await operator.press("Remove the hall");
    await operator.sees(`Removed “${name}”.`);
    await expect(page.getByRole("link", { name })).toHaveCount(0);
  });
});

test("a time zone, a channel and a show are mended until something is sold", async ({ stack, arrive }) => {
  const operator = await signIn(stack, await arrive());
  const { page } = operator;
  const { id, title } = await newPerformance(stack, { rows: 1, seatsPerRow: 4 });
  const overview = `/admin/performances/${id}`;

  await test.step("the date keeps its local time in another zone", async () => {
    await page.goto(`/admin/halls/${stack.sql(`select hall_id from performance where id = '${id}'`)}`);
    await saveTimeZone(operator, "Europe/London", "Save name and time zone");
    await operator.sees("1 date keeps its local times");
    await page.goto(overview);
    await expect(page.locator(".heading .lead")).toContainText("19:00");
  });

  await test.step("a channel is renamed, and then removed with its link", async () => {
    const alias = await addLink(operator, "raido");
    await operator.follow("Edit: raido");
    await operator.fill({ "A link for": "radio" });
    await operator.press("Rename");
    await operator.follow("Edit: radio");
    await operator.sees(new RegExp(`disables \\S+/${alias}`));
    await operator.press("Remove the link");
    await operator.sees("Removed the link for “radio”.");
    await expect(page.getByRole("row", { name: "radio" })).toHaveCount(0);
    await expectDead(operator, alias);
  });

  await test.step("the date is removed with its links, and then its show", async () => {
    const alias = await addLink(operator, "flyer");
    await operator.follow("Remove the performance");
    await operator.sees("It disables 2 short links");
    await operator.press("Remove the performance");
    await operator.sees(`Removed “${title}, `);
    await expectDead(operator, alias);
    await operator.follow("Shows");
    await operator.follow(title);
    await operator.follow("Remove the show");
    await operator.press("Remove the show");
    await operator.sees(`Removed “${title}”.`);
  });
});

test("a booking keeps its hall as it is, and a dead link or date looks dead", async ({ stack, arrive }) => {
  const operator = await signIn(stack, await arrive());
  const { page } = operator;
  const { id, title } = await newPerformance(stack, { rows: 1, seatsPerRow: 4 });
  const overview = `/admin/performances/${id}`;
  const qrCode = page.getByRole("img", { name: "QR code" });
  await operator.book(id, { count: 1 });

  await test.step("the time zone and the hall stay, and the page says why", async () => {
    await page.goto(`/admin/halls/${stack.sql(`select hall_id from performance where id = '${id}'`)}`);
    await saveTimeZone(operator, "Europe/London", "Save name and time zone");
    await expect(page.getByLabel("Time zone")).toHaveAccessibleDescription(new RegExp(`${title}.* has had a booking`));
    await operator.follow("Remove the hall");
    await operator.sees(`This cannot be removed: ${title}`);
    await expect(page.getByRole("main").getByRole("button")).toHaveCount(0);
  });

  await test.step("a disabled link", async () => {
    await page.goto(overview);
    await addLink(operator, "flyer");
    await operator.follow("Poster: flyer");
    await expect(qrCode).toBeVisible();
    await operator.follow("Manage the short link");
    await operator.press("Disable");
    await operator.sees("Disabled");
    await page.goto(overview);
    await expect(page.getByRole("row", { name: "flyer" })).toContainText("Disabled");
    await operator.follow("Poster: flyer");
    await operator.sees("Its status: Disabled.");
    await expect(qrCode).toHaveCount(0);
  });

  await test.step("a cancelled date", async () => {
    await page.goto(`${overview}/cancel`);
    await operator.press("Cancel the performance");
    await operator.sees("The performance is cancelled, with 1 booking. Mail is on its way to 1 person.");
    await operator.sees("Its links now lead to the notice of that");
    await operator.follow("Poster: poster");
    await operator.sees("This performance has been cancelled.");
    await expect(qrCode).toHaveCount(0);
  });
});
