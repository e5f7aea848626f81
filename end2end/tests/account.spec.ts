import { expect, test } from "../support/fixtures";
import { linkIn, theMailTo } from "../support/mail";
import { newPerformance, PASSWORD } from "../support/scene";

test("a performance that asks for a confirmed address waits for the mailed link", async ({ stack, arrive }) => {
  const performance = await newPerformance(stack, { terms: { needs_confirmed_email: true } });
  const customer = await arrive();
  await customer.signUp();
  await customer.page.goto(performance.path);
  await customer.choose(1, 1);
  await customer.press("Hold these seats");
  await expect(customer.page).toHaveURL(/refused=email_not_confirmed/);
  await customer.sees("needs a confirmed address");
  const map = customer.page.url();

  await customer.page.goto(linkIn(await theMailTo(stack, customer.address, "Confirm your address")));
  await customer.sees("Your address is confirmed");
  await customer.page.goto(map);
  await customer.press("Hold these seats");
  await customer.sees("Review your seats");
});

test("a password is changed, forgotten and reset, and a refused form keeps what was typed", async ({
  stack,
  arrive,
}) => {
  const customer = await arrive();
  await customer.signUp();
  await customer.page.goto("/account");
  await customer.fill({ "Current password": PASSWORD, "New password": "the second password" });
  await customer.press("Change password");
  await customer.sees("Your password is saved");
  await customer.press("Sign out");

  await customer.follow("Sign in");
  await customer.fill({ Email: customer.address, Password: PASSWORD });
  await customer.press("Sign in");
  await customer.sees("The address or the password is wrong");
  await expect(customer.page.getByLabel("Email")).toHaveValue(customer.address);

  await customer.follow("Forgot your password?");
  await customer.fill({ Email: customer.address });
  await customer.press("Send the link");
  await customer.page.goto(linkIn(await theMailTo(stack, customer.address, "Reset your password")));
  await customer.fill({ "New password": "short" });
  await customer.press("Save and sign in");
  await expect(customer.page.getByLabel("New password")).toHaveAccessibleDescription(/needs 8 to/);
  await customer.fill({ "New password": "the third password" });
  await customer.press("Save and sign in");
  await customer.follow("My bookings");
  await customer.sees("No bookings yet");
});
