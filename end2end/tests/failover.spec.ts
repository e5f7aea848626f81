import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "../support/fixtures";
import { theMailTo } from "../support/mail";
import { newPerformance } from "../support/scene";
import type { Stack } from "../support/stack";
import type { Visitor } from "../support/visitor";

const APPS = ["app-1", "app-2", "app-3"];

/** Brings a customer to the middle of the booking transaction, kills apps there, and lets it go on. */
async function killInMidBooking(stack: Stack, customer: Visitor, victims: (busyApp: string) => string[]) {
  const performance = await newPerformance(stack);
  await customer.signUp();
  await customer.page.goto(performance.path);
  await customer.choose(1, 1, 2);
  await customer.press("Hold these seats");
  await customer.reviewIsAwake();

  const gate = spawn("psql", [stack.part("database").url, "-qAt"]);
  gate.stdin.write(
    `begin; select count(*) from (select from stock where performance_id = '${performance.id}' for update) as seats;\n`,
  );
  await once(gate.stdout, "data");
  await customer.page.getByRole("button", { name: "Confirm booking" }).click({ noWaitAfter: true });

  const waitingApp = () => stack.sql("select application_name from pg_stat_activity where wait_event_type = 'Lock'");
  await expect.poll(waitingApp).toMatch(/^app-\d$/);
  const killed = victims(waitingApp()).map((name) => ({ name, pid: stack.part(name).pid }));
  for (const { pid } of killed) process.kill(pid, "SIGKILL");
  gate.stdin.end("rollback;\n");

  await customer.sees("Your seats are booked");
  await customer.follow("My bookings");
  await expect(customer.page.getByRole("link", { name: /^Tickets/ })).toHaveCount(1);
  await theMailTo(stack, customer.address, "Booking confirmed");
  for (const { name, pid } of killed) await expect.poll(() => stack.part(name).pid).not.toBe(pid);
}

test("the app is killed in mid-booking: the customer stays signed in, with one booking", async ({ stack, arrive }) => {
  await killInMidBooking(stack, await arrive(), (busyApp) => [busyApp]);
});

test("all three are killed in mid-booking: the browser asks again until one is back", async ({ stack, arrive }) => {
  await killInMidBooking(stack, await arrive(), () => APPS);
});

test("the answer to a confirmation is lost: the browser asks again and gets the same booking", async ({
  stack,
  arrive,
}) => {
  const [performance, customer] = [await newPerformance(stack), await arrive()];
  await customer.signUp();
  await customer.page.goto(performance.path);
  await customer.choose(1, 1);
  await customer.press("Hold these seats");
  await customer.reviewIsAwake();

  let lost = 0;
  await customer.page.route(
    "**/api/actions/confirm",
    async (route) => {
      lost += Number((await route.fetch()).ok());
      await route.abort();
    },
    { times: 1 },
  );
  await customer.press("Confirm booking");
  await customer.sees("Your seats are booked");
  expect(lost).toBe(1);
  expect(stack.sql(`select count(*) from booking where performance_id = '${performance.id}'`)).toBe("1");
});
