// Prints the milliseconds from a click on a seat to the next paint, on a slow phone: the median of nine.

import { chromium } from "@playwright/test";
import { launchOptions } from "../support/chromium.ts";

const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ viewport: { width: 1280, height: 1400 } });
await page.goto(process.argv[2] ?? "");
// The island sets this as it wakes.
await page.locator(".seat[tabindex='0']").waitFor();
await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });

const times: number[] = [];
for (let click = 0; click < 9; click++) {
  const timing = await page.evaluateHandle(() => ({
    painted: new Promise<number>((resolve) => {
      const afterPaint = ({ timeStamp }: Event) =>
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
      addEventListener("click", afterPaint, { once: true });
    }),
  }));
  await page.locator(".map .seat:enabled:not(:checked)").first().click();
  times.push(await timing.evaluate(({ painted }) => painted));
  await page.getByText(new RegExp(`^${click + 1} seats?$`)).waitFor();
}
console.log(times.sort((a, b) => a - b)[4]);
await browser.close();
