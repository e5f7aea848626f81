import { expect, PHONE, test } from "../support/fixtures";
import { inspect } from "../support/inspect";
import { newPerformance, PASSWORD } from "../support/scene";
import type { Visitor } from "../support/visitor";

/** Headless Chromium's own user agent is rightly counted as a bot's. */
const A_PERSON = {
  ...PHONE,
  userAgent:
    "Mozilla/5.0 (Linux; Android 14; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/130.0.0.0 Mobile Safari/537.36",
};

function newAlias() {
  return `春公演-${Date.now()}`;
}

/** Other apps follow a change within a moment, and totals within a few. */
async function soon(visitor: Visitor, path: string, check: () => Promise<void>) {
  await expect(async () => {
    await visitor.page.goto(path);
    await check();
  }).toPass({ timeout: 30_000 });
}

async function reads(visitor: Visitor, text: string | RegExp) {
  expect(await visitor.page.getByRole("main").textContent()).toMatch(text);
}

test("a member of staff shortens, follows, edits and disables a link", async ({ stack, arrive }) => {
  const [owner, reader] = [
    await arrive({ permissions: ["clipboard-read", "clipboard-write"] }),
    await arrive(A_PERSON, "touch"),
  ];
  const { page } = owner;
  const alias = newAlias();
  await owner.signUp();
  await page.goto("/links");
  await owner.sees("Only staff can make links");
  stack.sql(`update account set role = 'door' where email = '${owner.address}'`);
  await page.goto("/");

  await owner.follow("Short links");
  await page.getByText("Alias, password and more").click();
  await owner.fill({
    "Long address": `${stack.url}/auth/sign-up`,
    Alias: "Admin",
    Title: "Spring season",
    Tags: "Spring, print",
  });
  await owner.press("Shorten");
  await expect(page.getByLabel("Alias", { exact: true })).toHaveAccessibleDescription(/reserved/);
  await inspect(page, "shorten");
  await owner.fill({ Alias: alias });
  await owner.press("Shorten");
  await expect(async () => {
    await owner.press(/^Cop/);
    await expect(page.getByRole("button", { name: "Copied" })).toBeVisible({ timeout: 1000 });
  }).toPass();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).toBe(`${stack.url}/${encodeURIComponent(alias)}`);
  expect(await owner.download("QR as SVG")).toMatch(/^<svg/);
  await inspect(page, "share");

  await reader.page.goto(link);
  await expect(reader.page).toHaveURL("/auth/sign-up");
  await owner.follow("Edit it, and see its clicks");
  await soon(owner, page.url(), () => reads(owner, /People1.*Phone1/));
  await inspect(page, "link");

  await owner.fill({ "Long address": `${stack.url}/auth/forgot` });
  await owner.press("Save");
  await soon(reader, link, () => reads(reader, "Reset your password"));
  await reader.page.goto(`${link}+`);
  await reader.sees("Where this link leads");
  await reader.sees(`${stack.url}/auth/forgot`);
  await inspect(reader.page, "link-preview");

  await owner.press("Disable");
  await soon(reader, link, () => reads(reader, "This link has been disabled"));
  await inspect(reader.page, "link-disabled");
  await owner.follow("Short links");
  await owner.follow("spring");
  await expect(page.getByRole("row", { name: alias })).toContainText("Disabled");
  expect(await owner.download("Export CSV")).toContain(`${alias},${link},${stack.url}/auth/forgot,Spring season`);
  await inspect(page, "my-links");
});

for (const javaScriptEnabled of [true, false]) {
  test(`a poster's link is credited with the booking that it led to, JavaScript ${javaScriptEnabled ? "on" : "off"}`, async ({
    stack,
    arrive,
  }) => {
    const performance = await newPerformance(stack, { terms: { guests: false } });
    const [operator, customer] = [await arrive(), await arrive({ ...A_PERSON, javaScriptEnabled }, "touch")];
    const dashboard = `/admin${performance.path}`;
    await operator.signIn("operator@example.com", stack.demoPassword);
    await operator.page.goto(dashboard);
    await operator.fill({ "A link for": "flyer" });
    await operator.press("Add the link");
    await operator.follow("Poster: poster");
    await inspect(operator.page, "poster");

    await customer.page.goto(`http://${await operator.page.locator(".playbill strong").innerText()}`);
    await customer.choose(2, 3, 4);
    await customer.press("Hold these seats");
    await customer.follow("Create an account");
    expect(await customer.page.context().cookies()).toEqual([]);
    await customer.fill({ Name: "A passer-by", Email: customer.address, Password: PASSWORD });
    await customer.press("Create account");
    await customer.sees("Your account is open");
    await customer.mapIsAwake();
    await customer.press("Hold these seats");
    await customer.press("Confirm booking");
    await customer.sees("Your seats are booked");

    const figures = (channel: string) =>
      operator.page
        .getByRole("row", { name: new RegExp(`^${channel}`) })
        .getByRole("cell")
        .allInnerTexts();
    await soon(operator, dashboard, async () => expect((await figures("poster")).slice(1, 4)).toEqual(["1", "1", "2"]));
    expect((await figures("flyer")).slice(1, 4)).toEqual(["0", "0", "0"]);
    await operator.page.getByRole("contentinfo").scrollIntoViewIfNeeded();
    await inspect(operator.page, "channels");
  });
}

test("staff import links, answer a report, and deny a host", async ({ stack, arrive }) => {
  const [admin, stranger] = [await arrive(), await arrive(A_PERSON, "touch")];
  const { page } = admin;
  const [reported, denied, host] = [`a${newAlias()}`, `b${newAlias()}`, `bad-${Date.now()}.example`];
  await admin.signIn("admin@example.com", stack.demoPassword);
  await page.goto("/links/import");
  const file = `source,target,hits\n/${reported}/,https://example.com/,7\n/${denied}/,https://www.${host}/,0\n/api/,https://example.com/,0\n`;
  await page
    .getByLabel("CSV or xlsx file")
    .setInputFiles({ name: "links.csv", mimeType: "text/csv", buffer: Buffer.from(file) });
  await admin.press("Import");
  await admin.sees("Imported 2 links");
  await expect(page.getByRole("row").last()).toHaveText(/^4.*reserved/);
  await inspect(page, "link-import");

  await stranger.page.goto(`/${reported}+`);
  await stranger.follow("Report this link");
  await stranger.fill({ "What is wrong with it?": "It asks for my bank password." });
  await stranger.press("Send the report");
  await stranger.sees("Staff will look at the link");
  await admin.follow("Abuse reports");
  await admin.sees("It asks for my bank password.");
  await inspect(page, "link-reports");
  await admin.press("Mark as malicious");
  await admin.sees("No reports");
  await soon(stranger, `/${reported}+`, () => reads(stranger, "led somewhere harmful"));

  await admin.follow("Host lists");
  await admin.fill({ Hosts: `0.0.0.0 ${host} # from a blocklist` });
  await admin.press("Add");
  await admin.sees("This stops 1 link");
  await inspect(page, "link-denial");
  await admin.press("Deny");
  await admin.sees("Denied 1 host.");
  await inspect(page, "link-hosts");
  await soon(stranger, `/${denied}+`, () => reads(stranger, "led somewhere harmful"));

  await page.getByRole("listitem").filter({ hasText: host }).getByRole("button", { name: "Remove" }).click();
  await soon(stranger, `/${denied}+`, () => reads(stranger, "Where this link leads"));
});
