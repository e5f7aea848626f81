// The admin's part of the season.

import { expect } from "@playwright/test";
import { inspect } from "../../support/inspect";
import { linkIn, theMailTo } from "../../support/mail";
import { PASSWORD } from "../../support/scene";
import type { Stack } from "../../support/stack";
import type { Visitor } from "../../support/visitor";

export async function openTheSite(
  stack: Stack,
  firstAdminLink: string,
  admin: Visitor,
  operator: Visitor,
  usher: Visitor,
) {
  await admin.page.goto(firstAdminLink);
  await admin.fill({ Name: "The admin", Email: "admin@example.com", Password: PASSWORD });
  await admin.press("Create the admin");
  await admin.sees("Start with a hall");
  await inspect(admin.page, "empty-site");

  await admin.follow("Admin");
  await admin.follow("Settings");
  await admin.fill({ "Site name": "Harbour Playhouse", "Contact details": "Box office: 10:00 to 19:00" });
  await admin.press("Save");
  await expect(admin.page.getByRole("contentinfo")).toContainText("Harbour Playhouse");
  await inspect(admin.page, "settings");

  await admin.follow("People");
  for (const [visitor, role, name] of [
    [operator, "operator", "The operator"],
    [usher, "door", "The usher"],
  ] as const) {
    await admin.fill({ Name: name, Email: `${role}@example.com` });
    await admin.page.getByLabel("Role", { exact: true }).selectOption(role);
    await admin.press("Send the invitation");
    await visitor.page.goto(
      linkIn(await theMailTo(stack, `${role}@example.com`, "Join the staff of Harbour Playhouse")),
    );
    await visitor.fill({ "New password": PASSWORD });
    await visitor.press("Save and sign in");
  }
  await admin.page.reload();
  await inspect(admin.page, "people");
}

export async function lookBack(admin: Visitor, usher: Visitor) {
  const { page } = admin;
  await admin.follow("Site");
  await admin.follow("Audit log");
  await admin.fill({ "Who, what or which record": "operator start" });
  await admin.press("Search");
  await expect(page.getByRole("row").nth(1)).toContainText(/The operator.*Start: .*19:00 → .*18:30/);
  await admin.follow("Audit log");
  await inspect(page, "audit");

  await admin.follow("Admin");
  await admin.follow("API tokens");
  await admin.fill({ "What it is for": "Lobby screen" });
  await admin.press("Issue the token");
  const headers = { authorization: `Bearer ${await page.getByRole("status").locator("code").innerText()}` };
  const status = async () => (await page.request.get("/api/v1/bookings", { headers })).status();
  expect(await status()).toBe(200);
  await inspect(page, "tokens");
  await page.getByRole("row", { name: "Lobby screen" }).getByRole("button", { name: "Revoke" }).click();
  await admin.sees("The token no longer works");
  expect(await status()).toBe(401);

  await admin.follow("Site");
  await admin.follow("Unsent mail");
  await admin.sees("Nothing is stuck");
  await inspect(page, "dead-letters");

  await admin.follow("Admin");
  await page.getByRole("row", { name: "The usher" }).getByRole("button", { name: "Disable" }).click();
  await admin.sees("Disabled");
  await usher.page.reload();
  await expect(usher.page).toHaveURL(/sign-in/);
}
