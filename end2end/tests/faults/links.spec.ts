import { randomInt } from "node:crypto";
import { expect, PHONE, test } from "../../support/fixtures";
import { inspect } from "../../support/inspect";
import { newPerformance } from "../../support/scene";
import { newStaff } from "../../support/staff";

test("a link's pages say what is so", async ({ stack, arrive }) => {
  const admin = await arrive();
  const { page } = admin;
  const [alias, host] = [`夏公演-${randomInt(1e9)}`, `bad-${randomInt(1e9)}.example`];
  const [api, manage] = [`/api/v1/links/${alias}`, `/links/${alias}/manage`];
  const target = `https://${host}/sign-in?bank=1,2#form`;
  const stored = async () => (await (await page.request.get(api)).json()) as Record<string, unknown>;
  await newStaff(admin, stack, "admin");

  await test.step("statistics say that clicks came with an import, and that counting is off", async () => {
    await page.goto("/links/import");
    const buffer = Buffer.from(`code,url,clicks\n${alias},"${target}",7\n`);
    await page.getByLabel("CSV or xlsx file").setInputFiles({ name: "links.csv", mimeType: "text/csv", buffer });
    await admin.press("Import");
    await admin.sees("Imported 1 link");
    await page.goto(manage);
    await admin.sees("7 clicks from before the link was imported");
    await expect(page.getByRole("main")).not.toContainText("Counting is switched off");

    try {
      await page.goto("/admin/features");
      await page.getByLabel("Counting clicks").selectOption("Off");
      await admin.press("Save");
      await admin.sees("Saved.");
      await expect(async () => {
        await page.goto(manage);
        await expect(page.getByRole("main")).toContainText("Counting is switched off", { timeout: 500 });
      }).toPass();
      await expect(page.getByRole("main")).not.toContainText("Clicks appear");
    } finally {
      stack.sql("delete from feature_flag");
    }
  });

  await test.step("a QR code's file is named after its link", async () => {
    for (const kind of ["SVG", "PNG"]) {
      const link = page.getByRole("link", { name: `QR as ${kind}` });
      const [file] = await Promise.all([page.waitForEvent("download"), link.click()]);
      expect(file.suggestedFilename()).toBe(`${alias}.${kind.toLowerCase()}`);
    }
  });

  await test.step("a past expiry is refused, unless the link had it already", async () => {
    await admin.fill({ Expires: "2020-01-01T09:00", Title: "Summer" });
    await admin.press("Save");
    await expect(page.getByLabel("Expires")).toHaveAccessibleDescription("The expiry is in the past.");
    await expect(page.getByLabel("Title", { exact: true })).toHaveValue("Summer");
    expect(await stored()).toMatchObject({ expires_at: null, title: "" });

    const past = { expires_at: "2021-01-01T00:00:30Z" };
    await expect(await page.request.patch(api, { data: past })).toBeOK();
    await page.goto(manage);
    await admin.fill({ Title: "Summer" });
    await admin.press("Save");
    await admin.sees("Saved.");
    expect(await stored()).toMatchObject({ ...past, title: "Summer" });
    await admin.press("Save");
    await admin.sees("Nothing was changed");
    await expect(await page.request.patch(api, { data: { expires_at: null } })).toBeOK();
  });

  await test.step("a pasted short link is found", async () => {
    await page.goto("/links");
    await page.getByRole("searchbox").fill(String((await stored()).short_url));
    await admin.press("Search");
    await expect(page.getByRole("row")).toHaveText([/^Link/, new RegExp(alias)]);
  });

  await test.step("staff see from any page that a report is waiting", async () => {
    const stranger = await arrive(PHONE, "touch");
    await stranger.page.goto(`/links/${alias}/report`);
    await stranger.fill({ "What is wrong with it?": "It asks for my card number." });
    await stranger.press("Send the report");
    await stranger.sees("Staff will look at the link");
    await expect(stranger.page.getByRole("banner")).not.toContainText("report");

    const waiting = new RegExp(`^${stack.sql("select count(*) from link_report")} reports?$`);
    await page.setViewportSize(PHONE.viewport);
    for (const path of ["/", "/account", "/admin/halls"]) {
      await page.goto(path);
      await expect(page.getByRole("banner").getByRole("link", { name: waiting })).toBeVisible();
    }
    await inspect(page, "reports-waiting");
    await admin.follow(waiting);
    const card = page.locator("section").filter({ hasText: alias });
    await expect(card).toContainText(target);
    await card.getByRole("button", { name: "Dismiss 1 report" }).click();
    await admin.sees("Dismissed 1 report.");
  });

  await test.step("the deny list offers the host of a pasted address", async () => {
    await admin.follow("Host lists");
    await admin.fill({ Hosts: target });
    await admin.press("Add");
    await expect(page.getByText(host, { exact: true })).toBeVisible();
    await page.reload();
    await admin.sees("This stops 1 link");
    await admin.press("Deny");
    await admin.sees("Denied 1 host.");
    await page.goBack();
    await admin.sees("No hosts are waiting to be denied.");
  });
});

test("a flyer is credited after staff point its link at another page", async ({ stack, arrive }) => {
  const performance = await newPerformance(stack);
  const [operator, customer] = [await arrive(), await arrive()];
  const channel = stack.sql(`select id || ' ' || code from channel where performance_id = '${performance.id}'`);
  const [id, code] = channel.split(" ");
  const show = stack.sql(`select show_id from performance where id = '${performance.id}'`);
  await operator.signIn("operator@example.com", stack.demoPassword);
  await customer.signUp();

  await operator.page.goto(`/links/${code}/manage`);
  await operator.fill({ "Long address": `${stack.url}/shows/${show}` });
  await operator.press("Save");
  await operator.sees("Saved.");

  await expect(async () => {
    await customer.page.goto(`/${code}`);
    expect(customer.page.url()).toBe(`${stack.url}/shows/${show}?via=${id}`);
  }).toPass();
  await expect(customer.page.getByRole("banner").getByRole("link", { name: /^What.s on$/ })).toHaveAttribute(
    "href",
    `/?via=${id}`,
  );
  await customer.page.locator(`main a[href^="${performance.path}"]`).first().click();
  await customer.choose(2, 3);
  await customer.press("Hold these seats");
  await customer.press("Confirm booking");
  await customer.sees("Your seats are booked");
  expect(stack.sql(`select count(*) from booking where channel_id = ${id}`)).toBe("1");
});

test("on a phone, a link with a password and a cap opens once, at another site", async ({ stack, arrive }) => {
  const [staff, visitor] = [await arrive(PHONE), await arrive(PHONE)];
  const [alias, password] = [`press-${randomInt(1e9)}`, "初日の合言葉です。"];
  // The mail catcher has an origin of its own.
  const target = `${stack.part("mail").url}/`;
  await newStaff(staff, stack, "operator");
  await staff.page.goto("/links");
  await staff.page.getByText("Alias, password and more").click();
  await staff.fill({ "Long address": target, Password: password, "Most visits": "1" });
  await staff.page.locator('[name="alias"]').fill(alias);
  await staff.press("Shorten");
  await staff.sees(alias);

  await visitor.page.goto(`/${alias}`);
  await visitor.fill({ Password: "a wrong guess" });
  await visitor.press("Open");
  await visitor.sees("That is not this link’s password.");
  await visitor.fill({ Password: password });
  await visitor.press("Open");
  await expect(visitor.page).toHaveURL(target);
  await visitor.page.goto(`/${alias}`);
  await visitor.sees("opened as many times as it allows");

  await staff.page.goto(`/links/${alias}/manage`);
  await staff.sees("1 of its 1 visits are used.");
  await staff.fill({ "Most visits": "" });
  await staff.page.getByLabel("Remove the password").check();
  await staff.press("Save");
  await staff.sees("Saved.");
  await expect.poll(async () => (await visitor.page.request.get(`/${alias}`, { maxRedirects: 0 })).status()).toBe(302);
});
