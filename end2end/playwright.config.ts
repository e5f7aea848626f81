import { defineConfig } from "@playwright/test";
import { launchOptions } from "./support/chromium";
import { onPath } from "./support/programs";
import type { Options } from "./support/fixtures";
import { sharedStack } from "./support/stack";

/** What a customer must be able to do in every manner. */
const journeys = /journeys\//;

/** Debian's, and else Playwright's own. */
const firefox = onPath("firefox-esr");

export default defineConfig<Options>({
  testDir: "tests",
  // One test kills apps, and the others would notice.
  workers: 1,
  forbidOnly: true,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    baseURL: sharedStack().url,
    viewport: { width: 1280, height: 900 },
    // Not the halls' zone, so that a time on the wrong clock shows.
    timezoneId: "Europe/London",
    actionTimeout: 20_000,
    screenshot: "only-on-failure",
    launchOptions,
  },
  projects: [
    { name: "mouse", testIgnore: /browsers\// },
    { name: "keyboard", testMatch: journeys, use: { input: "keyboard" } },
    { name: "no-script", testMatch: journeys, use: { javaScriptEnabled: false } },
    {
      name: "phone",
      testMatch: journeys,
      use: { input: "touch", viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true },
    },
    {
      name: "firefox",
      testMatch: "browsers/firefox.spec.ts",
      // Playwright drives a stock Firefox through WebDriver BiDi. 1.66 needs a command that Firefox ESR 153 lacks.
      use: {
        browserName: "firefox",
        channel: firefox && "moz-firefox",
        launchOptions: { executablePath: firefox },
        // Taking one adds a style, which the page's policy refuses with an error.
        screenshot: "off",
      },
    },
    { name: "webkit", testMatch: "browsers/webkit.spec.ts" },
    // Last, so that it sees every call that the other tests made Zaseki send.
    { name: "stripe", testDir: "stripe" },
  ],
});
