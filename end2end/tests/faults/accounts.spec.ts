// Second taps, detours by mail and mistyped details, on the way into an account.

import { expect, test } from "../../support/fixtures";
import { inspect } from "../../support/inspect";
import { linkIn, mailsTo, theMailTo } from "../../support/mail";
import { newAddress, newPerformance, PASSWORD } from "../../support/scene";
import type { Visitor } from "../../support/visitor";

/** On a line so slow that the first answer never arrives, though the server has acted. */
async function tapTwice({ page }: Visitor, name: string) {
  const path = new URL(page.url()).pathname;
  let sent = 0;
  await page.route(
    (url) => url.pathname === path,
    async (route) => {
      if (route.request().method() !== "POST" || ++sent > 1) return route.continue();
      const headers = await route.request().allHeaders();
      const body = route.request().postData();
      await fetch(route.request().url(), { method: "POST", headers, body, redirect: "manual" });
    },
  );
  const answered = page.waitForEvent("domcontentloaded");
  await page.getByRole("button", { name }).evaluate((button: HTMLElement) => {
    button.click();
    setTimeout(() => {
      button.click();
    }, 150);
  });
  await answered;
  expect(sent).toBe(2);
  await page.unrouteAll();
}

test("a choice outlasts two taps on Create account, confirming elsewhere and a forgotten password", async ({
  stack,
  arrive,
}) => {
  const performance = await newPerformance(stack, { terms: { needs_confirmed_email: true, guests: false } });
  const [laptop, phone] = [await arrive(), await arrive()];
  const { address } = laptop;
  const hasTheChoice = async (visitor: Visitor) => {
    await expect(visitor.page).toHaveURL(new RegExp(performance.path));
    await expect(visitor.seat(2, 5)).toBeChecked();
  };

  await test.step("two taps open one account", async () => {
    await laptop.page.goto(performance.path);
    await laptop.choose(2, 5);
    await laptop.press("Hold these seats");
    await laptop.follow("Create an account");
    await laptop.fill({ Name: "Aki", Email: address, Password: PASSWORD });
    await tapTwice(laptop, "Create account");
    await laptop.sees("Your account is open");
    await hasTheChoice(laptop);
  });

  const link = linkIn(await theMailTo(stack, address, "Confirm your address"));

  await test.step("a bad link says why, and leads to a new one", async () => {
    await phone.page.goto(link.slice(0, -1));
    await phone.sees("was cut short");
    await expect(phone.page.getByRole("main").getByRole("link", { name: "Sign in" })).toBeVisible();
    await laptop.page.goto(link.slice(0, -1));
    await laptop.press("Send the link again");
    await laptop.sees("We have sent you a new link");
    await hasTheChoice(laptop);
  });

  await test.step("the new link works in another browser, and twice", async () => {
    await expect.poll(() => mailsTo(stack, address, "Confirm your address")).toHaveLength(2);
    const links = (await mailsTo(stack, address, "Confirm your address")).map(linkIn);
    const fresh = links.find((other) => other !== link) ?? "";
    await phone.page.goto(fresh);
    await inspect(phone.page, "confirm-address");
    await tapTwice(phone, "Confirm my address");
    await phone.sees("Your address is confirmed.");
    await hasTheChoice(phone);
    await phone.page.goto(fresh);
    await phone.sees("Your address is confirmed already.");
    await hasTheChoice(phone);
  });

  await test.step("two taps reset the password, in a third browser", async () => {
    await phone.press("Hold these seats");
    await phone.follow("Forgot your password?");
    await phone.fill({ Email: address });
    await phone.press("Send the link");
    const tablet = await arrive();
    await tablet.page.goto(linkIn(await theMailTo(stack, address, "Reset your password")));
    await tablet.fill({ "New password": "the second password" });
    await tapTwice(tablet, "Save and sign in");
    await tablet.sees("Your password is saved");
    await hasTheChoice(tablet);
    await tablet.press("Hold these seats");
    await tablet.sees("Review your seats");
  });
});

test("a mistyped name and address are corrected, and the tickets follow", async ({ stack, arrive }) => {
  const [customer, right] = [await arrive(), newAddress()];
  await customer.signUp("Akii");
  await customer.page.goto(linkIn(await theMailTo(stack, customer.address, "Confirm your address")));
  await customer.book((await newPerformance(stack)).id, { count: 1 });
  const codeSentTo = async (address: string) =>
    /^[0-9A-Z]{26}\r?$/m.exec((await theMailTo(stack, address, "Booking")).Text)?.[0];
  const oldCode = await codeSentTo(customer.address);

  await customer.page.goto("/account");
  await customer.fill({ Name: "Aki" });
  await customer.press("Save details");
  await customer.sees("Saved.");
  await customer.press("Save details");
  await customer.sees("Nothing was changed");

  await customer.follow("Change your address");
  await customer.fill({ "New address": right, Password: "a guess" });
  await customer.press("Change address");
  await expect(customer.page.getByLabel("Password")).toHaveAccessibleDescription(/not your current password/);
  await customer.fill({ Password: PASSWORD });
  await customer.press("Change address");
  await customer.sees(`Your address is now ${right}`);
  await customer.sees("Your ticket has a new QR code");
  await customer.sees("Not confirmed yet");

  await theMailTo(stack, customer.address, "Your address was changed");
  await customer.page.goto(linkIn(await theMailTo(stack, right, "Confirm your address")));
  expect([undefined, oldCode]).not.toContain(await codeSentTo(right));
  expect((await theMailTo(stack, right, "Booking")).Text).toContain("Dear Aki,");
});
