// Every page, in each of its states, passes `inspect`.

import { expect, test } from "../../support/fixtures";
import { PASSWORD } from "../../support/scene";
import { startEmptyStack } from "../../support/stack";
import { setTheScene } from "./scene";
import * as stops from "./stops";
import { tour } from "./tour";

const NOT_PAGES = [
  /^\/api\//,
  /^\/(healthz|readyz|readyz\/links|metrics)$/,
  /\.(csv|ics|js|json|png|svg|txt|xlsx)$/,
  /^\/assets\//,
  /\/live$/,
  // An island takes a part of it.
  /\/customers\/matches$/,
  // These only redirect.
  /^\/auth\/confirm$/,
  /^\/(lang|pay)\//,
  /\/seats\/\{seat\}$/,
];

test.describe.configure({ timeout: process.env.ZASEKI_PICTURES ? 900_000 : 720_000 });

test("every route that draws a page has a stop on the tour", ({ stack }) => {
  const shape = (path: string) => path.replace(/\?.*/, "").replace(/\{\w+\}|\$\w+\+?/g, "*");
  const all = [...stops.guest, ...stops.buyerWithoutAccount, ...stops.customer, ...stops.staff];
  const visited = new Set(all.map(({ path }) => shape(path)));
  const pages = stack.routes("GET").filter((path) => !NOT_PAGES.some((pattern) => pattern.test(path)));
  expect(pages).toContain("/");
  expect(pages.filter((path) => !visited.has(shape(path)))).toEqual([]);
});

test("the pages of a busy site", async ({ stack, arrive }) => {
  const [guest, customer, admin] = [await arrive(), await arrive(), await arrive()];
  const { records, strike } = await setTheScene(stack, customer, admin);
  try {
    await tour(guest, stops.guest, { records, onDesktopToo: true });
    await tour(await arrive(), stops.buyerWithoutAccount, { records, onDesktopToo: true });
    await tour(customer, stops.customer, { records, onDesktopToo: true });
    await tour(admin, stops.staff, { records });
  } finally {
    await strike();
  }
});

test("the pages of an empty site, and its outage", async ({ arrive }) => {
  const site = await startEmptyStack();
  try {
    const admin = await arrive({ baseURL: site.stack.url });
    const token = new URL(site.firstAdminLink).searchParams.get("token") ?? "";
    const form = { token, name: "The admin", email: "admin@example.com", password: PASSWORD };
    await expect(await admin.page.request.post("/auth/set-up", { form })).toBeOK();
    await tour(admin, stops.empty);

    const { pid } = site.stack.part("kv");
    process.kill(pid, "SIGSTOP");
    await tour(admin, [stops.outage]).finally(() => process.kill(pid, "SIGCONT"));
  } finally {
    await site.stop();
  }
});
