// The season's first night, at the door.

import { expect, type Page } from "@playwright/test";
import { inspect } from "../../support/inspect";
import type { Stack } from "../../support/stack";
import type { Visitor } from "../../support/visitor";

/** Makes the page's camera show a picture, a little askew, as a hand would hold it. */
async function holdUpToTheCamera(page: Page, picture: Buffer) {
  await page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const canvas = Object.assign(document.createElement("canvas"), { width: 640, height: 480 });
      const context = canvas.getContext("2d") as CanvasRenderingContext2D;
      context.rotate(0.12);
      setInterval(() => {
        context.fillStyle = "#999";
        context.fillRect(-200, -200, 1200, 1000);
        context.drawImage(image, 220, 70, 260, 260);
      }, 100);
      navigator.mediaDevices.getUserMedia = () => Promise.resolve(canvas.captureStream());
    },
    [...picture],
  );
}

export async function checkEveryoneIn(stack: Stack, usher: Visitor, customer: Visitor) {
  const { page } = usher;
  const verdict = page.locator(".verdict");
  const type = async (text: string) => {
    await page.getByLabel("Scan a ticket or type a name").fill(text);
    await page.keyboard.press("Enter");
  };
  await customer.page.reload();
  const code = await customer.page.locator(".ticket code").innerText();

  await page.goto("/door");
  await page
    .getByRole("link", { name: /^Open the door/ })
    .nth(1)
    .tap();
  await type(code);
  await expect(verdict).toContainText("Wrong performance");

  await page.goto("/door");
  await usher.follow(/^Open the door/);
  await holdUpToTheCamera(page, await customer.page.getByRole("img", { name: /^QR code/ }).screenshot());
  await expect(async () => {
    await usher.press("Scan with the camera");
    await expect(page.getByRole("button", { name: "Stop the camera" })).toBeVisible({ timeout: 2000 });
  }).toPass();
  await expect(verdict).toContainText("Not today");
  await inspect(page, "door-not-today");
  await usher.press("Stop the camera");
  await usher.press("Admit anyway");
  await expect(verdict).toHaveText("✓ Admit 1A customerStalls, row K, seat 15¥6,000 due");
  await expect(verdict).toHaveClass(/to-collect/);
  await inspect(page, "door-admit");

  await type(code.toLowerCase());
  await expect(verdict).toContainText(/Already in.*first scanned on .* at \d\d:\d\d/);
  await inspect(page, "door-again");
  await usher.press("Undo");
  await usher.sees("0 of 5 checked in");
  stack.sql(`update performance set starts_at = now() where starts_at = (select min(starts_at) from performance)`);
  await type(code);
  await expect(verdict).toContainText("Admit 1");
  await type("0".repeat(26));
  await expect(verdict).toContainText("Not found");

  await type("phone");
  await usher.sees("Arrives late");
  await inspect(page, "door-party");
  await usher.press(/^Check in all 3/);
  await expect(verdict).toContainText(/Admit 3.*Note: Arrives late.*due/);
  await type("walk-up");
  await usher.press("Check in");
  await usher.sees("5 of 5 checked in");

  await usher.follow("Door list");
  const names = page.locator("tbody td:nth-child(2)");
  await expect(names).toHaveText(["A customer", "Phone party", "Phone party", "Phone party", "Walk-up guest"]);
  await usher.follow("By seat");
  await expect(names).toHaveText(["Phone party", "Phone party", "Phone party", "Walk-up guest", "A customer"]);
  expect(await usher.download("Export CSV")).toContain("\r\nWalk-up guest,Stalls,J,10,Standard,6000,");
}
