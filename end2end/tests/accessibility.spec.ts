import { PHONE, test } from "../support/fixtures";
import { inspect } from "../support/inspect";
import { newPerformance } from "../support/scene";

const screens = { "desktop-light": {}, "phone-dark": { ...PHONE, colorScheme: "dark" } } as const;

for (const [screen, options] of Object.entries(screens)) {
  test(`axe finds nothing on a customer's pages: ${screen}`, async ({ stack, arrive }) => {
    const customer = await arrive(options, "hasTouch" in options ? "touch" : "mouse");
    const { page } = customer;
    const look = (name: string) => inspect(page, `${name}-${screen}`);

    for (const path of ["auth/sign-in", "auth/sign-up", "auth/forgot", "auth/reset", "auth/set-up", "no/such/page"]) {
      await page.goto(`/${path}`);
      await look(path.replaceAll("/", "-"));
    }
    for (const [title, name] of [
      ["An Evening of Rakugo", "sold-out"],
      ["The Tempest", "map"],
    ] as const) {
      await page.goto("/");
      await customer.follow(title);
      await look(`show-${name}`);
      await customer.follow(/^(Choose seats|Waiting list)/);
      if (name === "map") await customer.mapIsAwake();
      await look(name);
    }
    await page.goto("/");
    await look("whats-on");

    await customer.signUp();
    await page.goto("/account/delete");
    await look("delete-account");
    await page.goto((await newPerformance(stack)).path);
    await customer.choose(2, 5, 6);
    await look("chosen");
    await customer.press("Hold these seats");
    await customer.sees("Review your seats");
    await look("review");
    await customer.press("Confirm booking");
    await customer.sees("Your seats are booked");
    await look("tickets");
    await customer.follow("Cancel booking");
    await look("cancel");
    for (const path of ["bookings", "account"]) {
      await page.goto(`/${path}`);
      await look(path);
    }
  });
}

test("axe finds nothing on the staff's pages: phone-dark", async ({ stack, arrive }) => {
  const admin = await arrive(screens["phone-dark"], "touch");
  await admin.signIn("admin@example.com", stack.demoPassword);
  const studio = stack.sql(
    "select performance.id from performance join show on show.id = show_id where title like 'The Goldberg%' limit 1",
  );
  const booking = stack.sql(`select id from booking where performance_id = '${studio}' limit 1`);
  const pages = {
    performances: "/admin",
    dashboard: `/admin/performances/${studio}`,
    sell: `/admin/performances/${studio}/sell`,
    schedule: `/admin/performances/new?copy=${studio}`,
    search: "/admin/bookings?q=guest+1",
    booking: `/admin/bookings/${booking}`,
    build: "/admin/halls/build",
    terms: `/admin/performances/${studio}/edit`,
    traffic: "/admin/traffic",
    status: "/admin/status",
    settings: "/admin/settings",
    people: "/admin/people",
    audit: "/admin/audit",
    doors: "/door",
    "door-list": `/door/${studio}/list`,
  };
  for (const [name, path] of Object.entries(pages)) {
    await admin.page.goto(path);
    if (name === "sell") await admin.mapIsAwake();
    await inspect(admin.page, `staff-${name}-phone-dark`);
  }
});
