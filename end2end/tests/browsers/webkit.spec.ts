import { test } from "../../support/fixtures";
import { onPath } from "../../support/programs";
import { newAddress, newPerformance, PASSWORD, startNow } from "../../support/scene";
import { withWebKit } from "../../support/webkit";

test.skip(!onPath("WebKitWebDriver") || !onPath("xvfb-run"), "needs Debian's webkit2gtk-driver and xvfb");

test("a customer books and cancels, the desk sells and the door admits", async ({ stack }) => {
  const { id, path } = await newPerformance(stack);
  await withWebKit(stack.url, async (browser) => {
    const choose = async (...numbers: number[]) => {
      // The map's island makes it one tab stop.
      await browser.waitFor('//input[contains(@class, "seat")][@tabindex = "0"]');
      for (const number of numbers)
        await browser.click(`//input[starts-with(@aria-label, "Stalls, row 2, seat ${number},")]`);
    };

    await browser.goto("/lang/en");
    await browser.goto("/auth/sign-up");
    await browser.fill({ name: "A customer", email: newAddress(), password: PASSWORD });
    await browser.press("Create account");
    await browser.waitFor('//a[@href = "/bookings"]');
    await browser.goto(path);
    await choose(3, 4);
    await browser.sees("¥12,000");
    await browser.press("Hold these seats");
    // Its island hides the Update button, and WebDriver does not wait for the next one to stand still.
    await browser.waitFor('//form[contains(@class, "follows")]');
    await browser.press("Confirm booking");
    await browser.sees("Your seats are booked");
    await browser.press("Cancel booking");
    await browser.press("Cancel 2 tickets");
    await browser.sees("This booking is cancelled");

    await browser.forgetCookies();
    await browser.goto("/lang/en");
    await browser.goto(`/admin${path}/sell`);
    await browser.fill({ email: "operator@example.com", password: stack.demoPassword });
    await browser.press("Sign in");
    await choose(4);
    await browser.fill({ name: "Walk-up guest" });
    await browser.press("Sell these seats");
    await browser.sees("Sold");

    startNow(stack, id);
    await browser.goto(`/door/${id}`);
    await browser.fill({ q: "walk-up" });
    await browser.press("Go");
    await browser.press("Check in");
    await browser.sees("Admit 1");
    await browser.sees("1 of 1 checked in");
  });
});
