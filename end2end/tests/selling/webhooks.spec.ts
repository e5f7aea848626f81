// An admin adds a webhook on a phone, and watches a delivery arrive.

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, PHONE, test } from "../../support/fixtures";
import { inspect } from "../../support/inspect";
import { newPerformance } from "../../support/scene";
import { newStaff } from "../../support/staff";

test("a sale reaches a webhook, and shows in its log", async ({ stack, arrive }) => {
  const signatures: unknown[] = [];
  const receiver = createServer((request, response) => {
    signatures.push(request.headers["webhook-signature"]);
    response.setHeader("connection", "close").end();
  });
  await once(receiver.listen(0, "127.0.0.1").unref(), "listening");
  const { id } = await newPerformance(stack, { rows: 1, seatsPerRow: 4 });
  const admin = await arrive(PHONE, "touch");
  const { page } = admin;
  await newStaff(admin, stack, "admin");

  await page.goto("/admin/webhooks");
  await admin.fill({ "Address to send to": `http://127.0.0.1:${(receiver.address() as AddressInfo).port}/hook` });
  await page.getByLabel("A payment comes in").check();
  await inspect(page, "webhooks");
  await admin.press("Add the webhook");
  await admin.sees("Nothing has been sent yet");
  const log = page.url();

  await page.goto(`/admin/performances/${id}/sell`);
  await admin.choose(1, 2);
  await admin.press("Cash ¥6,000");
  await expect(async () => {
    await page.goto(log);
    expect(await page.getByText("Delivered").count()).toBe(1);
  }).toPass();
  expect(signatures).toEqual([expect.stringMatching(/^v1,/)]);
  await inspect(page, "webhook-log");

  await page.getByText("Remove this webhook").tap();
  await admin.press("Remove it for good");
  await admin.sees("The webhook is removed.");
  receiver.close();
});
