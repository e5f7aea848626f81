// Cast members' links, bookings from a sheet, and the reminder on the day before.

import { expect, PHONE, test } from "../../support/fixtures";
import { inspect } from "../../support/inspect";
import { theMailTo } from "../../support/mail";
import { daysAhead, newAddress, newPerformance } from "../../support/scene";

test("a guest books by a cast member's link, and is on that member's page alone", async ({ stack, arrive }) => {
  const { id } = await newPerformance(stack, { rows: 1, seatsPerRow: 4 });
  const [staff, guest] = [await arrive(PHONE, "touch"), await arrive(PHONE, "touch")];
  await staff.signIn("operator@example.com", stack.demoPassword);
  await staff.page.goto(`/admin/performances/${id}`);
  await staff.follow("All dates");
  await staff.follow("Cast links");
  await staff.fill({ Names: "Yamada\nIto" });
  await staff.press("Add to the cast");
  await staff.sees("Added 2 cast members.");
  await staff.follow("Yamada");
  await inspect(staff.page, "cast-member");
  const [bookingLink = "", privatePage = ""] = await staff.page.locator(".cast-address").allInnerTexts();

  await guest.signUp("Aki Mori");
  await guest.page.goto(bookingLink);
  await guest.page.locator(`main a[href^="/performances/${id}"]`).filter({ visible: true }).first().tap();
  await guest.choose(1, 1, 2);
  await guest.press("Hold these seats");
  await guest.sees("You are booking as a guest of Yamada, who will see your name");
  await guest.press("Confirm booking");
  await guest.sees("Your seats are booked");

  const member = await arrive(PHONE, "touch");
  await member.page.goto(privatePage);
  await member.sees(/Aki Mori\s*2 tickets\s*¥12,000 due/);
  await expect(member.page.getByRole("main")).not.toContainText(guest.address);
  await inspect(member.page, "cast-guests");

  await staff.press("Renew the private page");
  await staff.sees("The private page has a new address.");
  expect((await member.page.reload())?.status()).toBe(404);
  await staff.follow("Cast links");
  await inspect(staff.page, "cast-tally");
  expect(await staff.download("Download as CSV")).toMatch(/Yamada,.*,1,2,0,JPY,12000\r\nIto,.*,0,0,0,JPY,0/);
});

test("a sheet is checked and imported, and its customer is reminded the day before", async ({ stack, arrive }) => {
  const { id, title } = await newPerformance(stack, { rows: 1, seatsPerRow: 4 });
  const [staff, address] = [await arrive(PHONE, "touch"), newAddress()];
  const date = `${title},${daysAhead(200)} 19:00`;
  const sheet = `show,date,seats,name,email,paid\n${date},1-1~2,Cho,${address},no\n${date},1-9,Dai,,yes`;
  await staff.signIn("operator@example.com", stack.demoPassword);
  await staff.page.goto("/admin/bookings");
  await staff.follow("Import bookings");
  await inspect(staff.page, "import-bookings");
  const file = { name: "season.csv", mimeType: "text/csv", buffer: Buffer.from(sheet) };
  await staff.page.getByLabel("CSV or xlsx file").setInputFiles(file);
  await staff.press("Check the sheet");
  await staff.sees("The hall has no seat “1-9”.");
  await inspect(staff.page, "import-preview");
  await staff.page.getByLabel(/^Mail these customers/).tap();
  await staff.press("Import 1 booking");
  await staff.sees("Imported 1 booking.");
  // In the site's language, since the sheet names none.
  await theMailTo(stack, address, "ご予約完了");

  // The hall moves to where it is early afternoon.
  const east = 13 - new Date().getUTCHours();
  stack.sql(`with booked as (update booking set created_at = now() - interval '3 days' where performance_id = '${id}'),
                  moved as (update performance set starts_at = now() + interval '1 day' where id = '${id}' returning *)
             update hall set time_zone = 'Etc/GMT${east > 0 ? "-" : "+"}${Math.abs(east)}'
             where id = (select hall_id from moved)`);
  expect((await theMailTo(stack, address, "ご来場のご案内")).Text).toContain("12,000円");
});
