import { expect, test } from "../support/fixtures";
import { linkIn, theMailTo } from "../support/mail";
import { daysAhead, newPerformance, PASSWORD } from "../support/scene";

test("a performance that asks for a confirmed address waits for the mailed link", async ({ stack, arrive }) => {
  const performance = await newPerformance(stack, { terms: { needs_confirmed_email: true } });
  const customer = await arrive();
  await customer.signUp();
  await customer.page.goto(performance.path);
  await customer.choose(1, 1);
  await customer.press("Hold these seats");
  await expect(customer.page).toHaveURL(/seats=/);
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

test("My bookings puts the next one first, and cancelled ones last", async ({ stack, arrive }) => {
  const customer = await arrive();
  await customer.signUp();
  const book = async (days: number) => {
    const { id, title } = await newPerformance(stack, { terms: { starts_at: `${daysAhead(days)}T19:00` } });
    return { title, id: await customer.book(id, { count: 1 }) };
  };
  const [next, later, cancelled] = [await book(20), await book(30), await book(10)];
  await customer.page.goto(`/bookings/${cancelled.id}/cancel`);
  await customer.press("Cancel 1 ticket");

  await customer.page.goto("/bookings");

  const order = [next.title, later.title, "Past and cancelled", cancelled.title];
  await expect(customer.page.locator("main :is(h2, strong)")).toHaveText(order);
  await expect(customer.page).toHaveTitle("My bookings · ともしび劇場");
});
