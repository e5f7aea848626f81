// A show's picture, words and calendar, on the theatre's own site too, and the site's colour and logo.

import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { once } from "node:events";
import { expect, PHONE, test } from "../../support/fixtures";
import { inspect } from "../../support/inspect";
import { daysAhead, newPerformance } from "../../support/scene";
import { newStaff } from "../../support/staff";
import type { Visitor } from "../../support/visitor";

/** A screenshot is as tall as a flyer, and more than an ordinary request may weigh. */
async function upload(staff: Visitor) {
  const buffer = Buffer.concat([await staff.page.screenshot(), Buffer.alloc(100_000)]);
  await staff.page.getByLabel("Image file").setInputFiles({ name: "flyer.png", mimeType: "image/png", buffer });
  await staff.press("Upload");
  await expect(staff.page.getByAltText("The image in use")).toBeVisible();
}

test("staff dress a show, and its calendar leads from the theatre's own site to a seat", async ({ stack, arrive }) => {
  const { id, title, path } = await newPerformance(stack);
  const [show_id, hall_id] = stack.sql(`select show_id, hall_id from performance where id = '${id}'`).split("|");
  const staff = await arrive(PHONE, "touch");
  await staff.signIn("operator@example.com", stack.demoPassword);
  const matinee = { starts_at: `${daysAhead(200)}T13:00`, labels: ["after-talk"], prices: { Standard: 6000 } };
  const data = { show_id, hall_id, status: "published", ...matinee };
  await expect(await staff.page.request.post("/api/v1/performances", { data })).toBeOK();

  await staff.page.goto(`/admin/shows/${show_id}`);
  await staff.fill({
    Description: "# The story\nA **storm** <b>at sea</b>",
    "Cast and credits": "Music: The house band",
    "Running time": "Two hours",
  });
  await staff.press("Save");
  await expect(staff.page.locator(".notice.good")).toBeVisible();
  const snippet = await staff.page.locator(".snippet").innerText();
  await staff.follow("Picture");
  await upload(staff);
  await inspect(staff.page, "show-picture");

  const visitor = await arrive(PHONE, "touch");
  const { page } = visitor;
  await page.goto("/");
  await visitor.follow(title);
  await expect(page.getByAltText(`Artwork for ${title}`)).toHaveJSProperty("naturalWidth", 390);
  await expect(page.getByRole("heading", { name: title })).toBeInViewport();
  await expect(page.locator(".formatted strong")).toHaveText("storm");
  await visitor.sees(/Two hours.*<b>at sea<\/b>.*The house band/s);
  await expect(page.locator(".calendar td:has(a) a")).toHaveText([/13:00\s*○\s*★/, /19:00\s*○/]);
  await expect(page.locator(".calendar a").first()).toHaveAccessibleName(/13:00; Seats available; After/);
  await inspect(page, "show", { fullPage: true });

  const home = `<!doctype html><meta name="viewport" content="width=device-width">${snippet}`;
  const ownSite = createServer((_, response) => response.setHeader("content-type", "text/html").end(home));
  await once(ownSite.listen(0, "127.0.0.1"), "listening");
  try {
    await page.goto(`http://127.0.0.1:${(ownSite.address() as AddressInfo).port}`);
    await page.frameLocator("iframe").locator(".calendar a").last().tap();
    await expect(page).toHaveURL(`${stack.url}${path}`);
  } finally {
    ownSite.close().closeAllConnections();
  }
  await page.goto(`/embed/shows/${show_id}`);
  await inspect(page, "embed");
});

test("a site in bright yellow, with a logo, can still be read in light and dark", async ({ stack, arrive }) => {
  const admin = await arrive(PHONE, "touch");
  const { page } = admin;
  await newStaff(admin, stack, "admin");
  await page.goto("/admin/settings");
  try {
    await admin.fill({ "Site colour": "#ffe600" });
    await admin.press("Save");
    await expect(page.locator(".notice.good")).toBeVisible();
    await expect(page.getByRole("button", { name: "Save" })).toHaveCSS("background-color", /^rgb\(1\d\d, \d+, 0\)$/);
    await admin.follow("Logo");
    await expect(page.locator(".brand .logo")).toHaveAttribute("src", /^\/assets\/pictures\//);
    for (const colorScheme of ["light", "dark"] as const) {
      await page.emulateMedia({ colorScheme });
      await inspect(page, `logo-${colorScheme}`);
    }
  } finally {
    stack.sql("update site set colour = default");
  }
});
